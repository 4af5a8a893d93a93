// Iterating over a map that may change meanwhile. See map.h.
//
// The chains that were the keys' homes at the start hold each key once, so the iterator walks just
// those, wherever the map goes next. A chain that has been moved since still lists its keys, and
// the map says what has become of each.
//
// Buckets are taken in groups of 8, whose full slots make one 64-bit mask, so that the loop has
// one unpredictable branch a group and not one a bucket.
#include "runtime/map.h"

static uintptr_t bucketsPerGroup(const MapIterator *iterator) {
    uintptr_t count = (uintptr_t)1 << iterator->B;
    return count < GROUP_BUCKETS ? count : GROUP_BUCKETS;
}

static void setPending(MapIterator *iterator, Bucket *bucket, uint64_t slots) {
    iterator->bucket = bucket;
    iterator->pending = __builtin_rotateright64(slots, iterator->rotation);
}

// enterGroup goes on to the next group of the new array, or to the old group that stood for it.
static void enterGroup(const MapDescriptor *type, MapIterator *iterator) {
    uintptr_t count = bucketsPerGroup(iterator);
    uintptr_t group = LowBits(iterator->group + count, iterator->B);
    iterator->group = group;
    iterator->remaining -= count;
    iterator->array = iterator->buckets;
    if (iterator->oldbuckets && LowBits(group, iterator->oldB) >= iterator->nevacuate) {
        if (group >> iterator->oldB)
            return; // an old group stands for two new ones, and is visited for the lower
        iterator->array = iterator->oldbuckets;
    }

    Bucket *first = BucketAt(type, iterator->array, group);
    uint64_t slots = 0;
    unsigned chains = 0;
    for (uintptr_t i = 0; i < count; i++) {
        const Bucket *bucket = BucketAt(type, first, i);
        slots |= (uint64_t)FullSlots(bucket) << (i * BUCKET_SLOTS);
        chains |= (unsigned)(bucket->overflow != NULL) << i;
    }
    iterator->pendingChains = chains;
    iterator->isInChain = false;
    setPending(iterator, first, slots);
}

// enterOverflow goes on to the group's next overflow bucket, if it has one.
static bool enterOverflow(const MapDescriptor *type, MapIterator *iterator) {
    Bucket *next = iterator->isInChain ? iterator->bucket->overflow : NULL;
    if (!next && iterator->pendingChains) {
        uintptr_t index = iterator->group + __builtin_ctz(iterator->pendingChains);
        iterator->pendingChains &= iterator->pendingChains - 1;
        next = BucketAt(type, iterator->array, index)->overflow;
    }
    iterator->isInChain = next != NULL;
    if (next)
        setPending(iterator, next, FullSlots(next));
    return next != NULL;
}

static bool hasGroupMoved(const MapIterator *iterator) {
    const Hmap *map = iterator->map;
    if (iterator->array == map->oldbuckets)
        return iterator->group < map->nevacuate;
    return iterator->array != map->buckets;
}

// currentSlot returns where the entry that was in a slot is now, or no slot if it is deleted.
static Slot currentSlot(const MapDescriptor *type, const MapIterator *iterator, Slot slot) {
    if (slot.bucket->tophash[slot.index] == EMPTY_SLOT)
        return (Slot){0};
    if (LIKELY(!hasGroupMoved(iterator)))
        return slot;
    const void *key = KeyAt(type, slot);
    if (!EqualKeys(type, key, key))
        return slot; // a NaN cannot be found, and so cannot have been changed or deleted either
    return FindKey(type, iterator->map, key);
}

void AdvanceIterator(const MapDescriptor *type, MapIterator *iterator) {
    if (IsBeingWritten(iterator->map))
        FatalError("concurrent map iteration and map write");
    bool wasCleared = iterator->hash0 != iterator->map->hash0;
    while (!wasCleared) {
        if (iterator->pending) {
            Slot slot = currentSlot(type, iterator, TakePendingSlot(type, iterator));
            if (slot.bucket) {
                YieldSlot(type, iterator, slot);
                return;
            }
        } else if (!enterOverflow(type, iterator)) {
            if (iterator->remaining == 0)
                break;
            enterGroup(type, iterator);
        }
    }
    *iterator = (MapIterator){0}; // it stays on the stack, where it must not keep the map alive
}

GO_CALL void MapIterInit(const MapDescriptor *type, const Hmap *map, MapIterator *iterator) {
    if (MapLength(map) == 0) {
        iterator->key = iterator->elem = NULL;
        return;
    }
    *iterator = (MapIterator){
        .map = map,
        .remaining = (uintptr_t)1 << map->B,
        .hash0 = map->hash0,
        .B = map->B,
        .oldB = OldB(map),
        .buckets = map->buckets,
        .oldbuckets = map->oldbuckets,
        .nevacuate = map->nevacuate,
        .pools = {map->extra, map->extra ? map->extra->old : NULL},
    };
    uint64_t start = NextRandom();
    iterator->rotation = start & (bucketsPerGroup(iterator) * BUCKET_SLOTS - 1);
    iterator->group = (start >> 8) * GROUP_BUCKETS;
    AdvanceIterator(type, iterator);
}
