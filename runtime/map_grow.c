// A map's buckets: making them, adding overflow buckets, growing and clearing. See map.h.
#include "runtime/allocate.h"
#include "runtime/map.h"

enum {
    BATCH_BUCKETS = 2 * GROUP_BUCKETS, // the chains that one write moves
    BUCKETS_PER_SPARE = 16,
    MAX_COUNTED_B = 15, // noverflow counts up to 2 to this power
};

// A further run of spare buckets.
typedef struct Chunk {
    struct Chunk *next;
    void *buckets;
} Chunk;

static Bucket *emptyBucket(void *memory) {
    return memset(memory, 0, sizeof(Bucket));
}

// poolOfArray returns a pool of just the spare buckets that follow an array of count.
static OverflowPool poolOfArray(const MapDescriptor *type, Bucket *array, uintptr_t count) {
    uintptr_t spares = count / BUCKETS_PER_SPARE;
    return (OverflowPool){.spares = spares > 0 ? BucketAt(type, array, count) : NULL,
                          .spareCount = spares};
}

// allocateBuckets gives the map a new array of 2^B buckets, followed by spare ones.
static void allocateBuckets(const MapDescriptor *type, Hmap *map, uint8_t B, bool zeroed) {
    uintptr_t count = (uintptr_t)1 << B;
    uintptr_t spares = count / BUCKETS_PER_SPARE;
    Bucket *array =
        Allocate((count + spares) * BucketSize(type), BucketsHavePointers(type), zeroed);
    if (B > 0) {
        OverflowPool *pool = Allocate(sizeof(OverflowPool), true, true);
        *pool = poolOfArray(type, array, count);
        pool->old = map->extra;
        map->extra = pool;
    }
    map->buckets = array;
    map->B = B;
    map->noverflow = 0;
}

void StartMap(const MapDescriptor *type, Hmap *map, int64_t hint) {
    uintptr_t size;
    if (__builtin_mul_overflow(hint, BucketSize(type), &size) || size > MAX_ALLOCATION)
        hint = 0; // only a hint, and one that cannot be met
    uint8_t B = 0;
    while (IsOverloaded(hint, B))
        B++;
    BeginWrite(map);
    map->hash0 = (uint32_t)NextRandom();
    allocateBuckets(type, map, B, true);
    EndWrite(map);
}

// ---- Overflow buckets

static void refillPool(const MapDescriptor *type, OverflowPool *pool, uint8_t B) {
    uintptr_t count = ((uintptr_t)1 << B) / BUCKETS_PER_SPARE / 2 + 1;
    uintptr_t size = count * BucketSize(type);
    Chunk *chunk = Allocate(sizeof(Chunk), true, true);
    *chunk = (Chunk){pool->chunks, Allocate(size, BucketsHavePointers(type), false)};
    pool->chunks = chunk;
    pool->spares = chunk->buckets;
    pool->spareCount = count;
}

// addOverflow links a new bucket to the last one of a chain, in the old array or the current one.
static Bucket *addOverflow(const MapDescriptor *type, Hmap *map, Bucket *last, bool isOld) {
    OverflowPool *pool = map->extra && isOld ? map->extra->old : map->extra;
    if (!pool)
        FatalError("concurrent map writes");
    if (pool->spareCount == 0)
        refillPool(type, pool, map->B);
    last->overflow = emptyBucket(BucketAt(type, pool->spares, --pool->spareCount));
    pool->used++;
    if (!isOld)
        map->noverflow = pool->used >> (map->B > MAX_COUNTED_B ? map->B - MAX_COUNTED_B : 0);
    return last->overflow;
}

// roomInChain returns the chain's first bucket with an empty slot, which it adds if need be.
static ALWAYS_INLINE Bucket *roomInChain(const MapDescriptor *type, Hmap *map, Bucket *bucket,
                                         bool isOld) {
    while (!EmptySlots(bucket))
        bucket = bucket->overflow ? bucket->overflow : addOverflow(type, map, bucket, isOld);
    return bucket;
}

static bool hasTooManyOverflows(const Hmap *map) {
    return map->noverflow >= 1 << (map->B < MAX_COUNTED_B ? map->B : MAX_COUNTED_B);
}

// ---- Growth

static ALWAYS_INLINE void copySlot(void *to, const void *from, uintptr_t size) {
    if (size == 8)
        memcpy(to, from, 8);
    else if (size == 16)
        memcpy(to, from, 16);
    else if (size == 4)
        memcpy(to, from, 4);
    else if (size == 1)
        memcpy(to, from, 1);
    else if (size > 0)
        memcpy(to, from, size);
}

static ALWAYS_INLINE void copyEntry(const MapDescriptor *type, Slot to, Slot from) {
    to.bucket->tophash[to.index] = from.bucket->tophash[from.index];
    copySlot(KeySlot(type, to), KeySlot(type, from), KeySlotSize(type));
    copySlot(ElemSlot(type, to), ElemSlot(type, from), ElemSlotSize(type));
}

// The two new chains that replace an old one. In a growth at the same size there is only low.
typedef struct {
    Bucket *low, *high;
    uintptr_t highBit; // of the hash
    uintptr_t seed;
} Split;

static ALWAYS_INLINE bool goesHigh(const MapDescriptor *type, const Split *split, Slot slot) {
    return HashKey(type, KeyAt(type, slot), split->seed) & split->highBit;
}

// splitFirstBucket has no branch to mispredict if keys are plain bytes: nothing can overflow yet,
// and an empty slot is hashed and copied like the rest, but takes up no room.
static ALWAYS_INLINE void splitFirstBucket(const MapDescriptor *type, const Split *split,
                                           Bucket *old) {
    bool isPlain = type->key->flags & TYPE_FLAG_REGULAR_MEMORY && !(type->flags & MAP_INDIRECT_KEY);
    uintptr_t lowCount = 0;
    uintptr_t highCount = 0;
    for (uintptr_t index = 0; index < BUCKET_SLOTS; index++) {
        bool isFull = old->tophash[index] != EMPTY_SLOT;
        if (!isPlain && !isFull)
            continue;
        bool isHigh = goesHigh(type, split, (Slot){old, index});
        Slot to = {__builtin_unpredictable(isHigh) ? split->high : split->low,
                   __builtin_unpredictable(isHigh) ? highCount : lowCount};
        copyEntry(type, to, (Slot){old, index});
        highCount += isFull & isHigh;
        lowCount += isFull & !isHigh;
    }
}

// evacuateChain moves an old chain to new ones, which nothing has touched before.
static ALWAYS_INLINE void evacuateChain(const MapDescriptor *type, const MapDescriptor *original,
                                        Hmap *map, uintptr_t index) {
    uintptr_t highBit = map->flags & MAP_SAME_SIZE_GROWTH ? 0 : (uintptr_t)1 << OldB(map);
    Split split = {emptyBucket(BucketAt(type, map->buckets, index)),
                   emptyBucket(BucketAt(type, map->buckets, index + highBit)), highBit, map->hash0};
    Bucket *old = BucketAt(type, map->oldbuckets, index);
    splitFirstBucket(type, &split, old);
    while ((old = old->overflow)) {
        for (unsigned full = FullSlots(old); full; full &= full - 1) {
            Slot from = {old, __builtin_ctz(full)};
            Bucket *chain = goesHigh(type, &split, from) ? split.high : split.low;
            Bucket *to = roomInChain(original, map, chain, false);
            copyEntry(type, (Slot){to, __builtin_ctz(EmptySlots(to))}, from);
        }
    }
}

// prefetchTexts asks for the bytes of a batch's string keys all at once, before any is hashed.
static ALWAYS_INLINE void prefetchTexts(const MapDescriptor *type, const Hmap *map, uintptr_t end) {
    for (uintptr_t index = map->nevacuate; index < end; index++) {
        const String *keys = KeySlot(type, (Slot){BucketAt(type, map->oldbuckets, index), 0});
        for (int i = 0; i < BUCKET_SLOTS; i++)
            __builtin_prefetch(keys[i].bytes ? (const void *)keys[i].bytes : keys);
    }
}

// evacuateChains works from private copies of the descriptors, which stay in registers and of
// which the caller has made parts constant.
static ALWAYS_INLINE void evacuateChains(const MapDescriptor *original, Descriptor key,
                                         uint32_t flags, Hmap *map, uintptr_t end) {
    Descriptor elem = {.size = original->elem->size};
    MapDescriptor type = {.key = &key, .elem = &elem, .hasher = original->hasher, .flags = flags};
    if (key.kind == KIND_STRING)
        prefetchTexts(&type, map, end);
    for (uintptr_t index = map->nevacuate; index < end; index++)
        evacuateChain(&type, original, map, index);
}

static ALWAYS_INLINE Descriptor plainKey(uintptr_t size) {
    return (Descriptor){.size = size, .flags = TYPE_FLAG_REGULAR_MEMORY};
}

// evacuateUpTo has a copy of the loop for each common kind of key.
static void evacuateUpTo(const MapDescriptor *type, Hmap *map, uintptr_t end) {
    const Descriptor *key = type->key;
    bool isDirect = !(type->flags & MAP_INDIRECT_ELEM);
    bool isPlain = isDirect && key->flags & TYPE_FLAG_REGULAR_MEMORY;
    if (isPlain && key->size == 8)
        evacuateChains(type, plainKey(8), 0, map, end);
    else if (isPlain && key->size == 4)
        evacuateChains(type, plainKey(4), 0, map, end);
    else if (isPlain && key->size == 16)
        evacuateChains(type, plainKey(16), 0, map, end);
    else if (isDirect && key->kind == KIND_STRING)
        evacuateChains(type, (Descriptor){.size = sizeof(String), .kind = KIND_STRING}, 0, map,
                       end);
    else
        evacuateChains(type, *key, type->flags, map, end);
}

static void endGrowth(Hmap *map) {
    map->oldbuckets = NULL;
    map->nevacuate = 0;
    map->flags &= ~MAP_SAME_SIZE_GROWTH;
    if (map->extra)
        map->extra->old = NULL;
}

void EvacuateBatch(const MapDescriptor *type, Hmap *map) {
    uintptr_t oldCount = (uintptr_t)1 << OldB(map);
    uintptr_t end = map->nevacuate + BATCH_BUCKETS;
    evacuateUpTo(type, map, end < oldCount ? end : oldCount);
    map->nevacuate = end;
    if (end >= oldCount)
        endGrowth(map);
}

static void startGrowth(const MapDescriptor *type, Hmap *map, bool doubles) {
    Bucket *old = map->buckets;
    allocateBuckets(type, map, map->B + doubles, false);
    map->oldbuckets = old;
    if (!doubles)
        map->flags |= MAP_SAME_SIZE_GROWTH;
    EvacuateBatch(type, map);
}

Bucket *MakeRoom(const MapDescriptor *type, Hmap *map, uintptr_t hash) {
    bool isOverloaded = IsOverloaded(map->count + 1, map->B);
    if (!map->oldbuckets && (isOverloaded || hasTooManyOverflows(map)))
        startGrowth(type, map, isOverloaded);
    return roomInChain(type, map, HomeOf(type, map, hash), IsHomeOld(map, hash));
}

// ---- Whole maps

GO_CALL void MapClear(const MapDescriptor *type, Hmap *map) {
    if (!map || map->count == 0)
        return;
    BeginWrite(map);
    endGrowth(map);
    uintptr_t count = (uintptr_t)1 << map->B;
    uintptr_t spares = count / BUCKETS_PER_SPARE;
    if (BucketsHavePointers(type))
        memset(map->buckets, 0, (count + spares) * BucketSize(type));
    else
        for (uintptr_t i = 0; i < count; i++)
            emptyBucket(BucketAt(type, map->buckets, i));
    if (map->extra)
        *map->extra = poolOfArray(type, map->buckets, count);
    map->count = 0;
    map->noverflow = 0;
    map->hash0 = map->hash0 * 0x2C9277B5 + 1; // a full cycle, so every iterator sees a change
    EndWrite(map);
}

GO_CALL Any CloneMap(Any source) {
    const MapDescriptor *type = (const MapDescriptor *)source.type;
    Hmap *clone = MakeMap(type, MapLength(source.data), NULL);
    MapIterator entry;
    for (MapIterInit(type, source.data, &entry); entry.key; MapIterNext(type, &entry))
        memcpy(MapAssign(type, clone, entry.key), entry.elem, type->elem->size);
    return (Any){source.type, clone};
}
