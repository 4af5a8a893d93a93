package iter

//gosub:added
//gosub:c NewCoroutine
func newCoroutine(body func()) *coro

func newcoro(body func(*coro)) (c *coro) {
	c = newCoroutine(func() { body(c) })
	return c
}

//gosub:c SwitchCoroutine
func coroswitch(c *coro)
