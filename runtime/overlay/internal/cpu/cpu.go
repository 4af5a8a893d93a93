// Nothing calls Initialize, so every feature reads false and no package picks its assembly.

package cpu

//gosub:c IdentifyProcessor
func cpuid(eaxArg, ecxArg uint32) (eax, ebx, ecx, edx uint32)
