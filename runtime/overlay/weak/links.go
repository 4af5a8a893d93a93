// A weak pointer is a link: a word that the collector clears. Pointers made from one address must
// be equal, so a table finds an address's link again.

package weak

import (
	"sync"
	"unsafe"
)

//gosub:added
var links struct {
	sync.Mutex
	byAddress map[uintptr]unsafe.Pointer // keys are inverted, so that they keep nothing alive
	sweepAt   int
}

//gosub:added
//gosub:c NewWeakLink
func newLink(target unsafe.Pointer) unsafe.Pointer

//gosub:c ReadWeakLink
func runtime_makeStrongFromWeak(link unsafe.Pointer) unsafe.Pointer

func runtime_registerWeakPointer(target unsafe.Pointer) unsafe.Pointer {
	links.Lock()
	defer links.Unlock()
	key := ^uintptr(target)
	link := links.byAddress[key]
	if link == nil || runtime_makeStrongFromWeak(link) == nil {
		if len(links.byAddress) >= links.sweepAt {
			sweepLinks()
		}
		link = newLink(target)
		links.byAddress[key] = link
	}
	return link
}

//gosub:added
func sweepLinks() {
	live := make(map[uintptr]unsafe.Pointer)
	for key, link := range links.byAddress {
		if runtime_makeStrongFromWeak(link) != nil {
			live[key] = link
		}
	}
	links.byAddress, links.sweepAt = live, 2*len(live)+64
}
