// Maps. The low B bits of a key's hash choose a chain of buckets, and its top byte is kept beside
// the key, so that one vector comparison finds the few slots worth looking at.
//
// Growth moves the old chains to a new array in order, a batch at each write. So a key's home is
// its old chain until nevacuate has passed that, and its new one afterwards. An entry never moves
// within a chain, and moving a chain leaves the old copy as it was: iterators rely on both.
//
// Everything is written once, over a MapDescriptor. Inlined where that is constant, the sizes
// fold and the hash and comparison become straight-line code.
#ifndef GOSUB_MAP_H
#define GOSUB_MAP_H

#include "runtime/descriptor.h"
#include "runtime/hash.h"

#include <emmintrin.h>

enum {
    BUCKET_SLOTS = 8,
    EMPTY_SLOT = 0,    // the tophash of a slot with no entry
    GROUP_BUCKETS = 8, // iterators take this many at once, and growth never splits them
};

// Hmap.flags
enum {
    MAP_WRITING = 1 << 0,
    MAP_SAME_SIZE_GROWTH = 1 << 1,
};

// The link lies beside the tophashes, so that a miss reads one cache line.
typedef struct Bucket {
    uint8_t tophash[BUCKET_SLOTS];
    struct Bucket *overflow;
    uint8_t slots[]; // 8 keys, then 8 elements
} Bucket;

// The overflow buckets of one bucket array.
typedef struct OverflowPool {
    Bucket *spares;
    uintptr_t spareCount;
    struct Chunk *chunks; // keeps them alive, since buckets without pointers are not scanned
    uintptr_t used;
    struct OverflowPool *old; // that of oldbuckets
} OverflowPool;

typedef struct {
    int64_t count;
    uint8_t flags;
    uint8_t B;          // there are 2^B buckets
    uint16_t noverflow; // overflow buckets, in units of 2^(B-15) if B is larger than 15
    uint32_t hash0;     // the seed; it changes when the map is cleared
    Bucket *buckets;    // NULL until the first write
    Bucket *oldbuckets; // NULL unless growing
    uintptr_t nevacuate;
    OverflowPool *extra; // NULL while B is 0, as a lone bucket never overflows
} Hmap;

// An iterator walks the chains that were the keys' homes when it started.
typedef struct {
    void *key, *elem;
    const Hmap *map;

    Bucket *array;       // that the current group is in
    Bucket *bucket;      // the current group, or one of its overflow buckets
    uint64_t pending;    // a bit for each slot from bucket on that is still to come, rotated
    uintptr_t group;     // the index of the group's first bucket
    uintptr_t remaining; // buckets after this group
    uint32_t hash0;
    uint8_t rotation;
    uint8_t pendingChains; // a bit for each bucket of the group whose overflow is still to come
    bool isInChain;        // whether bucket is an overflow bucket
    uint8_t B, oldB;

    Bucket *buckets, *oldbuckets;
    uintptr_t nevacuate;
    const OverflowPool *pools[2]; // kept alive
} MapIterator;

_Static_assert(sizeof(MapIterator) == 15 * sizeof(void *), "as hiter in layout.go");

// overlay/runtime/builtin.go states the contracts of these.
GO_CALL Hmap *MakeMap(const MapDescriptor *type, int64_t hint, Hmap *header);
GO_CALL void *MapAccess(const MapDescriptor *type, const Hmap *map, const void *key);
GO_CALL void *MapAssign(const MapDescriptor *type, Hmap *map, const void *key);
GO_CALL void MapDelete(const MapDescriptor *type, Hmap *map, const void *key);
GO_CALL void MapClear(const MapDescriptor *type, Hmap *map);
GO_CALL int64_t MapLength(const Hmap *map);
GO_CALL void MapIterInit(const MapDescriptor *type, const Hmap *map, MapIterator *iterator);
GO_CALL void MapIterNext(const MapDescriptor *type, MapIterator *iterator);

// CloneMap returns a copy of the map that an interface holds.
GO_CALL Any CloneMap(Any map);

// ---- The slow paths

// StartMap gives a map its seed, and enough buckets for hint entries.
void StartMap(const MapDescriptor *type, Hmap *map, int64_t hint);

// EvacuateBatch moves the next few chains of a growing map.
void EvacuateBatch(const MapDescriptor *type, Hmap *map);

// MakeRoom returns a bucket with an empty slot for a new key, growing the map if that is due.
Bucket *MakeRoom(const MapDescriptor *type, Hmap *map, uintptr_t hash);

// AdvanceIterator does what MapIterNext does, in every case.
void AdvanceIterator(const MapDescriptor *type, MapIterator *iterator);

// ---- The layout of buckets

static ALWAYS_INLINE uintptr_t KeySlotSize(const MapDescriptor *type) {
    return type->flags & MAP_INDIRECT_KEY ? sizeof(void *) : type->key->size;
}

static ALWAYS_INLINE uintptr_t ElemSlotSize(const MapDescriptor *type) {
    return type->flags & MAP_INDIRECT_ELEM ? sizeof(void *) : type->elem->size;
}

static ALWAYS_INLINE uintptr_t BucketSize(const MapDescriptor *type) {
    return sizeof(Bucket) + BUCKET_SLOTS * (KeySlotSize(type) + ElemSlotSize(type));
}

static ALWAYS_INLINE bool BucketsHavePointers(const MapDescriptor *type) {
    return type->key->pointerBytes || type->elem->pointerBytes ||
           type->flags & (MAP_INDIRECT_KEY | MAP_INDIRECT_ELEM);
}

static ALWAYS_INLINE Bucket *BucketAt(const MapDescriptor *type, Bucket *array, uintptr_t index) {
    return (Bucket *)((uint8_t *)array + index * BucketSize(type));
}

typedef struct {
    Bucket *bucket; // NULL for no slot
    uintptr_t index;
} Slot;

static ALWAYS_INLINE void *KeySlot(const MapDescriptor *type, Slot slot) {
    return slot.bucket->slots + slot.index * KeySlotSize(type);
}

static ALWAYS_INLINE void *ElemSlot(const MapDescriptor *type, Slot slot) {
    return slot.bucket->slots + BUCKET_SLOTS * KeySlotSize(type) + slot.index * ElemSlotSize(type);
}

static ALWAYS_INLINE void *KeyAt(const MapDescriptor *type, Slot slot) {
    void *key = KeySlot(type, slot);
    key = type->flags & MAP_INDIRECT_KEY ? *(void **)key : key;
    __builtin_assume(key != NULL);
    return key;
}

static ALWAYS_INLINE void *ElemAt(const MapDescriptor *type, Slot slot) {
    void *elem = ElemSlot(type, slot);
    elem = type->flags & MAP_INDIRECT_ELEM ? *(void **)elem : elem;
    __builtin_assume(elem != NULL);
    return elem;
}

// ---- Finding keys

static ALWAYS_INLINE uintptr_t HashKey(const MapDescriptor *type, const void *key, uintptr_t seed) {
    if (type->key->flags & TYPE_FLAG_REGULAR_MEMORY)
        return HashFixed(key, seed, type->key->size);
    if (type->key->kind == KIND_STRING)
        return HashText(*(const String *)key, seed);
    return CALL_CLOSURE(Hasher, type->hasher, key, seed);
}

// Hashing has just loaded a short key's words, so comparing them costs less than a call.
static ALWAYS_INLINE bool equalTextKeys(String a, String b) {
    if (a.length != b.length)
        return false;
    if (a.bytes == b.bytes)
        return true;
    if (a.length > MAX_SHORT_LENGTH)
        return memcmp(a.bytes, b.bytes, a.length) == 0;
    ShortText x = LoadShort(a.bytes, a.length);
    ShortText y = LoadShort(b.bytes, a.length);
    return ((x.front ^ y.front) | (x.back ^ y.back)) == 0;
}

static ALWAYS_INLINE bool EqualKeys(const MapDescriptor *type, const void *a, const void *b) {
    if (type->key->kind == KIND_STRING)
        return equalTextKeys(*(const String *)a, *(const String *)b);
    return CALL_CLOSURE(Equal, type->key->equal, a, b);
}

static ALWAYS_INLINE uint8_t TopHash(uintptr_t hash) {
    uint8_t top = hash >> 56;
    return top + (top == EMPTY_SLOT);
}

static ALWAYS_INLINE unsigned compareTopHashes(const Bucket *bucket, uint8_t top) {
    __m128i tops = _mm_loadl_epi64((const __m128i *)bucket->tophash);
    return _mm_movemask_epi8(_mm_cmpeq_epi8(tops, _mm_set1_epi8((char)top)));
}

// EmptySlots and FullSlots return a bit for each such slot.
static ALWAYS_INLINE unsigned EmptySlots(const Bucket *bucket) {
    return compareTopHashes(bucket, EMPTY_SLOT) & 0xFF;
}

static ALWAYS_INLINE unsigned FullSlots(const Bucket *bucket) {
    return EmptySlots(bucket) ^ 0xFF;
}

static ALWAYS_INLINE uintptr_t LowBits(uintptr_t value, uint8_t count) {
    return value & (((uintptr_t)1 << count) - 1);
}

// OldB is B as it was before the current growth.
static ALWAYS_INLINE uint8_t OldB(const Hmap *map) {
    return map->flags & MAP_SAME_SIZE_GROWTH ? map->B : map->B - 1;
}

static ALWAYS_INLINE bool IsHomeOld(const Hmap *map, uintptr_t hash) {
    return UNLIKELY(map->oldbuckets) && LowBits(hash, OldB(map)) >= map->nevacuate;
}

// HomeOf returns the first bucket of the chain where a key with this hash belongs.
static ALWAYS_INLINE Bucket *HomeOf(const MapDescriptor *type, const Hmap *map, uintptr_t hash) {
    if (IsHomeOld(map, hash))
        return BucketAt(type, map->oldbuckets, LowBits(hash, OldB(map)));
    return BucketAt(type, map->buckets, LowBits(hash, map->B));
}

static ALWAYS_INLINE Slot FindInChain(const MapDescriptor *type, Bucket *bucket, uintptr_t hash,
                                      const void *key) {
    do {
        for (unsigned hits = compareTopHashes(bucket, TopHash(hash)); hits; hits &= hits - 1) {
            Slot slot = {bucket, __builtin_ctz(hits)};
            if (LIKELY(EqualKeys(type, key, KeyAt(type, slot))))
                return slot;
        }
        bucket = bucket->overflow;
    } while (UNLIKELY(bucket));
    return (Slot){0};
}

static ALWAYS_INLINE Slot FindKey(const MapDescriptor *type, const Hmap *map, const void *key) {
    uintptr_t hash = HashKey(type, key, map->hash0);
    return FindInChain(type, HomeOf(type, map, hash), hash, key);
}

// IsOverloaded says whether count entries are more than 6.5 a bucket, and more than one can hold.
static ALWAYS_INLINE bool IsOverloaded(int64_t count, uint8_t B) {
    return 2 * (uint64_t)count > (uint64_t)13 << B && count > BUCKET_SLOTS;
}

// ---- Noticing concurrent use, cheaply and so not always

static ALWAYS_INLINE bool IsBeingWritten(const Hmap *map) {
    return UNLIKELY(*(const volatile uint8_t *)&map->flags & MAP_WRITING);
}

static ALWAYS_INLINE void toggleWriting(Hmap *map, uint8_t expected) {
    volatile uint8_t *flags = &map->flags;
    uint8_t before = *flags;
    if (UNLIKELY((before & MAP_WRITING) != expected))
        FatalError("concurrent map writes");
    *flags = before ^ MAP_WRITING;
}

static ALWAYS_INLINE void BeginWrite(Hmap *map) {
    toggleWriting(map, 0);
}

static ALWAYS_INLINE void EndWrite(Hmap *map) {
    toggleWriting(map, MAP_WRITING);
}

// ---- Iterating

// TakePendingSlot removes the next slot from those that an iterator has still to visit.
static ALWAYS_INLINE Slot TakePendingSlot(const MapDescriptor *type, MapIterator *iterator) {
    unsigned position = (__builtin_ctzll(iterator->pending) + iterator->rotation) % 64;
    iterator->pending &= iterator->pending - 1;
    return (Slot){BucketAt(type, iterator->bucket, position / BUCKET_SLOTS),
                  position % BUCKET_SLOTS};
}

static ALWAYS_INLINE void YieldSlot(const MapDescriptor *type, MapIterator *iterator, Slot slot) {
    iterator->key = KeyAt(type, slot);
    iterator->elem = ElemAt(type, slot);
}

#endif
