// An index is keyed by the stamps of the files that were scanned, so it is either right or absent.
// It holds NUL-ended strings and raw records, which only this very compiler reads back.
#include "driver/index.h"

#include "driver/cache.h"
#include "driver/options.h"

typedef struct {
    int fileCount;
    int hasExcludedFiles;
} FolderRecord;

typedef struct {
    Digest digest;
    size_t size;
    int leastVersion, importCount;
} FileRecord;

bool FindIndexKey(StringList paths, bool isPureGo, Digest *key) {
    Text recipe = NewRecipe("index");
    AddBytes(&recipe, &isPureGo, sizeof isPureGo);
    AddIngredient(&recipe, JoinStrings(options.tags, ","));
    FOR_EACH (path, paths) {
        AddIngredient(&recipe, path);
        if (!AddFileStamp(&recipe, path))
            return false;
    }
    *key = DigestText(&recipe);
    return true;
}

void WriteIndex(Digest key, const Folder *folder) {
    Text index = {0};
    FolderRecord header = {folder->files.count, folder->hasExcludedFiles};
    AddBytes(&index, &header, sizeof header);
    AddIngredient(&index, folder->assemblyFile ? folder->assemblyFile : "");
    AddIngredient(&index, folder->cgoFile ? folder->cgoFile : "");
    FOR_EACH (file, folder->files) {
        FileRecord record = {file->digest, file->size, file->leastVersion, file->imports.count};
        AddBytes(&index, &record, sizeof record);
        AddIngredient(&index, file->path);
        AddIngredient(&index, file->packageName);
        FOR_EACH (path, file->imports)
            AddIngredient(&index, path);
    }
    TryStoreEntry((Entry){.key = key, .kind = "index"}, (Bytes){index.bytes, index.length});
}

static const char *takeField(const char **at) {
    const char *field = *at;
    *at += strlen(field) + 1;
    return field;
}

static const char *takeOptionalField(const char **at) {
    const char *field = takeField(at);
    return *field ? field : NULL;
}

static void takeRecord(const char **at, void *record, size_t size) {
    memcpy(record, *at, size);
    *at += size;
}

static GoFile *takeFile(const char **at) {
    FileRecord record;
    takeRecord(at, &record, sizeof record);
    GoFile *file = NEW(GoFile);
    *file =
        (GoFile){.digest = record.digest, .size = record.size, .leastVersion = record.leastVersion};
    file->path = takeField(at);
    file->shownPath = ShortPath(file->path);
    file->packageName = Intern(takeField(at));
    for (int i = 0; i < record.importCount; i++)
        APPEND(file->imports, Intern(takeField(at)));
    return file;
}

bool ReadIndex(Digest key, Folder *folder) {
    const char *at = ReadEntry((Entry){.key = key, .kind = "index"}).bytes;
    if (!at)
        return false;
    FolderRecord header;
    takeRecord(&at, &header, sizeof header);
    folder->hasExcludedFiles = header.hasExcludedFiles;
    folder->assemblyFile = takeOptionalField(&at);
    folder->cgoFile = takeOptionalField(&at);
    for (int i = 0; i < header.fileCount; i++)
        APPEND(folder->files, takeFile(&at));
    return true;
}
