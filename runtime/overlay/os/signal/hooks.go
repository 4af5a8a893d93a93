package signal

//gosub:c EnableSignal
func signal_enable(number uint32)

//gosub:c DisableSignal
func signal_disable(number uint32)

//gosub:c IgnoreSignal
func signal_ignore(number uint32)

//gosub:c IsSignalIgnored
func signal_ignored(number uint32) bool

//gosub:c ReceiveSignal
func signal_recv() uint32

//gosub:c AwaitSignalsDelivered
func signalWaitUntilIdle()
