// The cache is one flat folder. An entry appears by a rename, and ends in a checksum.
//
// Summing every object on every build would cost more than the rest of the driver, so an entry's
// modification time does double duty. Its seconds say when the entry was last used. Its
// nanoseconds are a seal, derived from the key and the size: any write breaks the seal, and only
// an entry without one is summed again.
#include "driver/cache.h"

#include "driver/installation.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    KEY_DIGITS = 32,
    NANOSECONDS = 1000 * 1000 * 1000,
    MARK_USE_SECONDS = 10 * 60,
    TRIM_SECONDS = 10 * 60,
    IN_USE_SECONDS = 60 * 60, // an entry as fresh as this may belong to a running build
    UNUSED_SECONDS = 5 * 24 * 60 * 60,
};

#define ENTRY_MARK "-gosub."

static const int64_t sizeLimit = (int64_t)2 << 30;
static const char lockName[] = "gosub.lock"; // its modification time is that of the last trim

const char *EntryPath(Entry entry) {
    return Format("%s/%016" PRIx64 "%016" PRIx64 ENTRY_MARK "%s", CacheFolder(), entry.key.high,
                  entry.key.low, entry.kind);
}

static long sealOf(Entry entry, size_t size) {
    return (long)((entry.key.low + size) % NANOSECONDS);
}

static void sealEntry(Entry entry, size_t size) {
    struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {time(NULL), sealOf(entry, size)}};
    utimensat(AT_FDCWD, EntryPath(entry), times, 0);
}

static Digest checksumOf(Entry entry, Bytes contents) {
    Digest digests[] = {entry.key, DigestBytes(contents.bytes, contents.length)};
    return DigestBytes(digests, sizeof digests);
}

static Bytes mapContents(Entry entry) {
    Bytes whole = MapFile(EntryPath(entry));
    if (whole.length < sizeof(Digest))
        return (Bytes){0};
    return (Bytes){whole.bytes, whole.length - sizeof(Digest)};
}

static bool isIntact(Entry entry) {
    Bytes contents = mapContents(entry);
    if (!contents.bytes)
        return false;
    Digest stored;
    memcpy(&stored, contents.bytes + contents.length, sizeof stored);
    return SameDigest(stored, checksumOf(entry, contents));
}

bool HasEntry(Entry entry) {
    struct stat status;
    if (!CacheFolder() || stat(EntryPath(entry), &status) != 0)
        return false;
    if (entry.isExecutable && !(status.st_mode & S_IXUSR))
        return false;
    bool isSealed = status.st_mtim.tv_nsec == sealOf(entry, (size_t)status.st_size);
    if (!isSealed && !isIntact(entry))
        return false;
    if (!isSealed || status.st_mtim.tv_sec + MARK_USE_SECONDS < time(NULL))
        sealEntry(entry, (size_t)status.st_size);
    return true;
}

Bytes ReadEntry(Entry entry) {
    return HasEntry(entry) ? mapContents(entry) : (Bytes){0};
}

bool TryStoreEntry(Entry entry, Bytes contents) {
    if (!CacheFolder() || !MakeFolders(CacheFolder()))
        return false;
    Digest checksum = checksumOf(entry, contents);
    size_t size = contents.length + sizeof checksum;
    char *whole = Allocate(size);
    memcpy(mempcpy(whole, contents.bytes, contents.length), &checksum, sizeof checksum);
    if (!WriteFile(EntryPath(entry), (Bytes){whole, size}, entry.isExecutable))
        return false;
    sealEntry(entry, size);
    return true;
}

static _Noreturn void failToWrite(void) {
    if (!CacheFolder())
        Fail(EXIT_BAD_INPUT, "there is no place for the cache: set GOSUBCACHE or HOME");
    Fail(EXIT_BAD_INPUT, "cannot write to the cache %s: %s; set GOSUBCACHE to another folder",
         CacheFolder(), strerror(errno));
}

void StoreEntry(Entry entry, Bytes contents) {
    if (!TryStoreEntry(entry, contents))
        failToWrite();
}

void RequireCache(void) {
    if (!CacheFolder() || !MakeFolders(CacheFolder()) ||
        access(JoinPath(CacheFolder(), "."), W_OK) != 0)
        failToWrite();
}

// The lock only saves work: entries are atomic, so a build is right without it.
int LockEntry(Entry entry) {
    int file = open(JoinPath(CacheFolder(), lockName), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    struct flock byte = {.l_type = F_WRLCK, .l_start = (off_t)(entry.key.low >> 2), .l_len = 1};
    if (file >= 0)
        fcntl(file, F_OFD_SETLKW, &byte);
    return file;
}

// ---- Trimming

typedef struct {
    const char *path;
    time_t lastUse;
    int64_t size;
} StoredFile;

typedef LIST(StoredFile) StoredFileList;

// listEntries passes over other files, in case GOSUBCACHE names a folder that has some.
static StoredFileList listEntries(void) {
    StoredFileList files = {0};
    StringList names = ListFolder(CacheFolder());
    FOR_EACH (name, names) {
        const char *path = JoinPath(CacheFolder(), name);
        struct stat status;
        if (strspn(name, "0123456789abcdef") == KEY_DIGITS &&
            HasPrefix(name + KEY_DIGITS, ENTRY_MARK) && lstat(path, &status) == 0)
            APPEND(files, ((StoredFile){path, status.st_mtim.tv_sec, status.st_size}));
    }
    return files;
}

static int compareNewestFirst(const void *left, const void *right) {
    time_t one = ((const StoredFile *)left)->lastUse;
    time_t other = ((const StoredFile *)right)->lastUse;
    return (one < other) - (one > other);
}

void TrimCache(void) {
    const char *lock = JoinPath(CacheFolder(), lockName);
    time_t now = time(NULL);
    struct stat status;
    if (stat(lock, &status) != 0 || status.st_mtim.tv_sec + TRIM_SECONDS > now)
        return;
    utimensat(AT_FDCWD, lock, NULL, 0);
    StoredFileList files = listEntries();
    if (files.count > 0)
        qsort(files.items, (size_t)files.count, sizeof(StoredFile), compareNewestFirst);
    int64_t total = 0;
    FOR_EACH (file, files) {
        total += file.size;
        if (now - file.lastUse > (total > sizeLimit ? IN_USE_SECONDS : UNUSED_SECONDS))
            unlink(file.path);
    }
}

void EmptyCache(void) {
    if (!CacheFolder())
        return;
    StoredFileList files = listEntries();
    FOR_EACH (file, files)
        if (unlink(file.path) != 0 && errno != ENOENT)
            Fail(EXIT_BAD_INPUT, "cannot remove %s: %s", file.path, strerror(errno));
    unlink(JoinPath(CacheFolder(), lockName));
}
