// The map operations that the compiler specialises for each map type. See map.h.
#include "runtime/map.h"
#include "runtime/allocate.h"

GO_CALL Hmap *MakeMap(const MapDescriptor *type, int64_t hint, Hmap *header) {
    Hmap *map = header ? header : Allocate(sizeof(Hmap), true, true);
    if (hint > BUCKET_SLOTS)
        StartMap(type, map, hint);
    else if (header && header->buckets)
        map->hash0 = (uint32_t)NextRandom();
    return map;
}

GO_CALL int64_t MapLength(const Hmap *map) {
    int64_t count = map ? map->count : 0;
    __builtin_assume(count >= 0);
    return count;
}

// isEmpty panics if the key cannot be hashed, as a search of any other map would.
static ALWAYS_INLINE bool isEmpty(const MapDescriptor *type, const Hmap *map, const void *key) {
    if (LIKELY(map && map->count > 0))
        return false;
    if (type->flags & MAP_HASH_MIGHT_PANIC)
        CheckHashable(type->key, key);
    return true;
}

GO_CALL void *MapAccess(const MapDescriptor *type, const Hmap *map, const void *key) {
    if (isEmpty(type, map, key))
        return NULL;
    if (IsBeingWritten(map))
        FatalError("concurrent map read and map write");
    Slot slot = FindKey(type, map, key);
    return slot.bucket ? ElemAt(type, slot) : NULL;
}

// beginWriteAt does a write's share of the growth, and then returns the home of its key.
static ALWAYS_INLINE Bucket *beginWriteAt(const MapDescriptor *type, Hmap *map, uintptr_t hash) {
    BeginWrite(map);
    if (UNLIKELY(map->oldbuckets))
        EvacuateBatch(type, map);
    return HomeOf(type, map, hash);
}

// addEntry takes an empty slot and zeroes its element. The caller stores the key.
static ALWAYS_INLINE Slot addEntry(const MapDescriptor *type, Hmap *map, Bucket *bucket,
                                   uintptr_t hash) {
    if (UNLIKELY(!EmptySlots(bucket) || IsOverloaded(map->count + 1, map->B)))
        bucket = MakeRoom(type, map, hash);
    Slot slot = {bucket, __builtin_ctz(EmptySlots(bucket) | 1 << (BUCKET_SLOTS - 1))};
    if (type->flags & MAP_INDIRECT_KEY)
        *(void **)KeySlot(type, slot) = NewObject(type->key);
    if (type->flags & MAP_INDIRECT_ELEM)
        *(void **)ElemSlot(type, slot) = NewObject(type->elem);
    else
        memset(ElemSlot(type, slot), 0, type->elem->size);
    bucket->tophash[slot.index] = TopHash(hash);
    map->count++;
    return slot;
}

GO_CALL void *MapAssign(const MapDescriptor *type, Hmap *map, const void *key) {
    if (!map)
        PanicPlain("assignment to entry in nil map");
    if (UNLIKELY(!map->buckets))
        StartMap(type, map, 0);
    uintptr_t hash = HashKey(type, key, map->hash0);
    Bucket *home = beginWriteAt(type, map, hash);
    Slot slot = FindInChain(type, home, hash, key);
    bool isNew = !slot.bucket;
    if (isNew)
        slot = addEntry(type, map, home, hash);
    if (isNew || type->flags & MAP_NEEDS_KEY_UPDATE)
        memmove(KeyAt(type, slot), key, type->key->size);
    EndWrite(map);
    return ElemAt(type, slot);
}

GO_CALL void MapDelete(const MapDescriptor *type, Hmap *map, const void *key) {
    if (isEmpty(type, map, key))
        return;
    uintptr_t hash = HashKey(type, key, map->hash0);
    Slot slot = FindInChain(type, beginWriteAt(type, map, hash), hash, key);
    if (slot.bucket) {
        slot.bucket->tophash[slot.index] = EMPTY_SLOT;
        map->count--;
        if (BucketsHavePointers(type)) { // let go of what they point at
            memset(KeySlot(type, slot), 0, KeySlotSize(type));
            memset(ElemSlot(type, slot), 0, ElemSlotSize(type));
        }
    }
    EndWrite(map);
}

GO_CALL void MapIterNext(const MapDescriptor *type, MapIterator *iterator) {
    const Hmap *map = iterator->map;
    if (LIKELY(iterator->pending && iterator->array == map->buckets &&
               iterator->hash0 == map->hash0 && !IsBeingWritten(map))) {
        Slot slot = TakePendingSlot(type, iterator);
        if (LIKELY(slot.bucket->tophash[slot.index] != EMPTY_SLOT)) {
            YieldSlot(type, iterator, slot);
            return;
        }
    }
    AdvanceIterator(type, iterator);
}
