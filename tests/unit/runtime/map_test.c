// The map: its growth, its iterators, and its agreement with a plain array under random use.
#include "runtime/builtin.h"
#include "runtime/map.h"
#include "tests/unit/runtime/alone.h"

#include <math.h>

// ---- Map types. Each key type can stand for a number.

enum { HUGE_SIZE = MAP_MAX_DIRECT_SIZE + 8 };

typedef union {
    uint64_t number;
    double real;
    String text;
    uint8_t huge[HUGE_SIZE];
} Key;

static GO_CALL uint8_t equalWords(const void *a, const void *b) {
    return memcmp(a, b, sizeof(uint64_t)) == 0;
}

static GO_CALL uint8_t equalFloats(const void *a, const void *b) {
    return *(const double *)a == *(const double *)b;
}

static GO_CALL uintptr_t hashFloat(const void *key, uintptr_t seed) {
    return HashFloat(*(const double *)key, seed);
}

static const Closure wordEquality = {equalWords}, floatEquality = {equalFloats};
static const Closure floatHasher = {hashFloat};

static const Descriptor wordType = {8, .flags = TYPE_FLAG_REGULAR_MEMORY, .equal = &wordEquality};
static const Descriptor hugeType = {HUGE_SIZE, .flags = TYPE_FLAG_REGULAR_MEMORY,
                                    .equal = &wordEquality};
static const Descriptor floatType = {8, .kind = KIND_FLOAT64, .equal = &floatEquality};
static const Descriptor textType = {16, 8, .kind = KIND_STRING};

static const MapDescriptor wordMap = {.key = &wordType, .elem = &wordType};
static const MapDescriptor textMap = {.key = &textType, .elem = &wordType};
static const MapDescriptor hugeMap = {
    .key = &hugeType, .elem = &hugeType, .flags = MAP_INDIRECT_KEY | MAP_INDIRECT_ELEM};
static const MapDescriptor floatMap = {
    .key = &floatType, .elem = &wordType, .hasher = &floatHasher, .flags = MAP_NEEDS_KEY_UPDATE};

static Key keyOf(const MapDescriptor *type, uint64_t number) {
    Key key;
    memset(&key, 0, sizeof key);
    if (type->key == &textType) {
        char *text;
        CHECK(asprintf(&text, "%0*lu", (int)(number % 23), number) > 0);
        key.text = StringOf(text);
    } else if (type->key == &floatType) {
        key.real = (double)number;
    } else {
        key.number = number;
    }
    return key;
}

static uint64_t numberOf(const MapDescriptor *type, const Key *key) {
    if (type->key == &textType)
        return strtoul((const char *)key->text.bytes, NULL, 10);
    return type->key == &floatType ? (uint64_t)key->real : key->number;
}

static void put(Hmap *map, uint64_t key, uint64_t value) {
    *(uint64_t *)MapAssign(&wordMap, map, &key) = value;
}

static Hmap *mapOfFirst(uint64_t count) {
    Hmap *map = MakeMap(&wordMap, 0, NULL);
    for (uint64_t key = 0; key < count; key++)
        put(map, key, key);
    return map;
}

static void checkHoldsFirst(const Hmap *map, uint64_t count) {
    for (uint64_t key = 0; key < count; key++) {
        const uint64_t *value = MapAccess(&wordMap, map, &key);
        CHECK(value && *value == key);
    }
}

// ---- Growth

TEST(doublesAboveLoadSixAndAHalf) {
    CHECK_INT(mapOfFirst(8)->B, 0);
    CHECK_INT(mapOfFirst(9)->B, 1);
    for (int B = 1; B <= 12; B++) {
        uint64_t limit = (13 << B) / 2;
        CHECK_INT(mapOfFirst(limit)->B, B);
        CHECK_INT(mapOfFirst(limit + 1)->B, B + 1);
        CHECK_INT(MakeMap(&wordMap, (int64_t)limit, NULL)->B, B);
    }
}

TEST(firstBucketMayBeTheCallers) {
    uint64_t bucket[2 + 2 * BUCKET_SLOTS] = {0};
    Hmap header = {.buckets = (Bucket *)bucket};
    Hmap *map = MakeMap(&wordMap, 0, &header);
    for (uint64_t key = 0; key < 100; key++) {
        put(map, key, key);
        CHECK_INT(map->buckets == (Bucket *)bucket, key < BUCKET_SLOTS);
    }
    checkHoldsFirst(map, 100);
}

TEST(writesMoveBucketsAndReadsDoNot) {
    uint64_t count = 13UL * 512 + 1;
    uint64_t absent = count;
    Hmap *map = mapOfFirst(count);
    uintptr_t moved = map->nevacuate;
    CHECK(map->oldbuckets && moved > 0);
    checkHoldsFirst(map, count);
    CHECK_INT(map->nevacuate, moved);
    MapDelete(&wordMap, map, &absent);
    CHECK(map->nevacuate > moved);
    for (int writes = 0; writes < 1024; writes++)
        put(map, 0, 0);
    CHECK(!map->oldbuckets);
    checkHoldsFirst(map, count);
}

TEST(churnGrowsAtTheSameSize) {
    const uint64_t kept = 100;
    const uint64_t window = 13UL * 32 - kept - 1;
    Hmap *map = mapOfFirst(kept);
    for (uint64_t key = kept; !(map->flags & MAP_SAME_SIZE_GROWTH); key++) {
        uint64_t stale = key - window;
        CHECK(key < 10000000);
        CHECK(map->noverflow <= 64);
        put(map, key, key);
        if (key >= kept + window)
            MapDelete(&wordMap, map, &stale);
    }
    while (map->oldbuckets)
        put(map, 0, 0);
    CHECK_INT(map->B, 6);
    CHECK(map->noverflow < 32);
    CHECK_INT(MapLength(map), kept + window);
    checkHoldsFirst(map, kept);
}

TEST(largeMapsDoNotMistakeTheirOverflowForChurn) {
    Hmap *map = mapOfFirst(0);
    for (int i = 0; i < 13 << 17; i++) {
        put(map, NextRandom(), 0);
        CHECK(!(map->flags & MAP_SAME_SIZE_GROWTH));
    }
    CHECK(map->extra->used > 1 << 15);
}

// ---- Odd keys and misuse

TEST(nanKeysPileUpUntilCleared) {
    Hmap *map = MakeMap(&floatMap, 0, NULL);
    double nan = NAN;
    for (uint64_t i = 0; i < 100; i++)
        *(uint64_t *)MapAssign(&floatMap, map, &nan) = 1;
    CHECK(!MapAccess(&floatMap, map, &nan));

    uint64_t originals = 0;
    MapIterator entry;
    for (MapIterInit(&floatMap, map, &entry); entry.key; MapIterNext(&floatMap, &entry)) {
        originals += *(uint64_t *)entry.elem;
        for (int i = 0; i < 10; i++)
            MapAssign(&floatMap, map, &nan);
    }
    CHECK_INT(originals, 100);

    MapIterInit(&floatMap, map, &entry);
    MapClear(&floatMap, map);
    MapIterNext(&floatMap, &entry);
    CHECK(!entry.key);
}

TEST(assignmentUpdatesTheSignOfZero) {
    Hmap *map = MakeMap(&floatMap, 0, NULL);
    MapAssign(&floatMap, map, &(double){0.0});
    MapAssign(&floatMap, map, &(double){-0.0});
    MapIterator entry;
    MapIterInit(&floatMap, map, &entry);
    CHECK_INT(MapLength(map), 1);
    CHECK(signbit(*(double *)entry.key));
}

TEST(iterationStartsAnywhere) {
    Hmap *map = mapOfFirst(8);
    unsigned starts = 0;
    for (int i = 0; i < 200; i++) {
        MapIterator entry;
        MapIterInit(&wordMap, map, &entry);
        starts |= 1U << *(uint64_t *)entry.key;
    }
    CHECK_INT(starts, 0xFF);
}

TEST(misuseIsCaught) {
    Hmap *map = mapOfFirst(3);
    MapIterator entry;
    CHECK_FAILS(put(NULL, 1, 1), "assignment to entry in nil map");
    BeginWrite(map);
    CHECK_FAILS(put(map, 1, 1), "concurrent map writes");
    CHECK_FAILS(checkHoldsFirst(map, 1), "concurrent map read and map write");
    CHECK_FAILS(MapIterInit(&wordMap, map, &entry), "concurrent map iteration and map write");
}

// ---- Against a model

enum { MAX_KEYS = 5000 };

typedef struct {
    const MapDescriptor *type;
    Hmap *map;
    uint32_t keyCount;
    int64_t length;
    uint64_t values[MAX_KEYS]; // zero for an absent key

    MapIterator iterator;  // always under way, unless its key is NULL
    bool isOwed[MAX_KEYS]; // present since the iterator started, and not yet yielded
    bool wasYielded[MAX_KEYS];
} Model;

static void assignBoth(Model *model, uint32_t number) {
    Key key = keyOf(model->type, number);
    uint64_t *value = MapAssign(model->type, model->map, &key);
    CHECK_INT(*value, model->values[number]);
    model->length += *value == 0;
    *value = model->values[number] = NextRandom() | 1;
}

static void forget(Model *model, uint32_t number) {
    model->length -= model->values[number] != 0;
    model->values[number] = 0;
    model->isOwed[number] = model->wasYielded[number] = false;
}

static void deleteBoth(Model *model, uint32_t number) {
    Key key = keyOf(model->type, number);
    MapDelete(model->type, model->map, &key);
    forget(model, number);
}

static void clearBoth(Model *model) {
    MapClear(model->type, model->map);
    for (uint32_t number = 0; number < model->keyCount; number++)
        forget(model, number);
}

static void compareAt(const Model *model, uint32_t number) {
    Key key = keyOf(model->type, number);
    const uint64_t *value = MapAccess(model->type, model->map, &key);
    CHECK_INT(value ? *value : 0, model->values[number]);
}

static void stepIterator(Model *model) {
    if (model->iterator.key) {
        MapIterNext(model->type, &model->iterator);
    } else {
        for (uint32_t number = 0; number < model->keyCount; number++) {
            CHECK(!model->isOwed[number]);
            model->isOwed[number] = model->values[number] != 0;
            model->wasYielded[number] = false;
        }
        MapIterInit(model->type, model->map, &model->iterator);
    }
    if (!model->iterator.key)
        return;
    uint64_t number = numberOf(model->type, model->iterator.key);
    CHECK(model->values[number] != 0 && !model->wasYielded[number]);
    CHECK_INT(*(uint64_t *)model->iterator.elem, model->values[number]);
    model->isOwed[number] = false;
    model->wasYielded[number] = true;
}

// restartInGrowth ends the iteration early, so that the next one starts among old buckets.
static void restartInGrowth(Model *model) {
    if (!model->map->oldbuckets || RandomBelow(16) > 0)
        return;
    while (model->iterator.key)
        stepIterator(model);
    stepIterator(model);
}

static void exercise(const MapDescriptor *type, uint64_t seed) {
    static Model model;
    THREAD->random = seed;
    model =
        (Model){type, MakeMap(type, 0, NULL), .keyCount = 1 + RandomBelow(MAX_KEYS >> seed % 10)};
    for (uint32_t step = 0; step < 8 * model.keyCount + 100; step++) {
        uint32_t choice = RandomBelow(10);
        uint32_t number = RandomBelow(model.keyCount);
        if (RandomBelow(8 * model.keyCount + 100) == 0)
            clearBoth(&model);
        else if (choice < 4)
            assignBoth(&model, number);
        else if (choice < 5)
            deleteBoth(&model, number);
        else if (choice < 7)
            compareAt(&model, number);
        else
            stepIterator(&model);
        restartInGrowth(&model);
        CHECK_INT(MapLength(model.map), model.length);
    }
    model.map = CloneMap((Any){&type->type, model.map}).data;
    for (uint32_t number = 0; number < model.keyCount; number++)
        compareAt(&model, number);
}

TEST(agreesWithAnArray) {
    const MapDescriptor *types[] = {&wordMap, &textMap, &floatMap, &hugeMap};
    for (size_t i = 0; i < sizeof types / sizeof types[0]; i++)
        for (uint64_t seed = 1; seed <= 100; seed++)
            exercise(types[i], seed);
}

// Patterned keys must not crowd the buckets much more than random ones, of which a fifth overflow.
TEST(hashSpreadsPatternedKeys) {
    for (int shift = 0; shift <= 48; shift++) {
        Hmap *map = mapOfFirst(0);
        for (uint64_t i = 0; i < 13UL * 512; i++)
            put(map, i << shift, 0);
        CHECK(map->noverflow < 1024 / 3);
    }
}
