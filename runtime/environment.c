// The environment variables that the runtime and internal/godebug heed.
#include "runtime/builtin.h"
#include "runtime/library.h"

#include <string.h>
#include <unistd.h>

typedef GO_CALL void Update(String defaults, String value);

static const Closure *godebugWatcher;
static const String *changedGodebug; // NULL while it is as the program found it

GO_CALL String ReadEnvironment(String name) {
    for (char **entry = environ; *entry; entry++) {
        if (strncmp(*entry, (const char *)name.bytes, name.length) == 0 &&
            (*entry)[name.length] == '=')
            return StringOf(*entry + name.length + 1);
    }
    return (String){0};
}

static String currentGodebug(void) {
    const String *changed = __atomic_load_n(&changedGodebug, __ATOMIC_ACQUIRE);
    return changed ? *changed : ReadEnvironment(StringOf("GODEBUG"));
}

GO_CALL void WatchGodebug(const Closure *update) {
    godebugWatcher = update;
    CALL_CLOSURE(Update, update, (String){0}, currentGodebug());
}

GO_CALL void ChangeGodebug(String value) {
    String *copy = AllocateMemory(sizeof(String), true);
    *copy = BytesToString(NULL, (Slice){(void *)value.bytes, value.length, value.length});
    __atomic_store_n(&changedGodebug, copy, __ATOMIC_RELEASE);
    if (godebugWatcher)
        CALL_CLOSURE(Update, godebugWatcher, (String){0}, *copy);
}

bool HasGodebugSetting(const char *setting) {
    int64_t nameLength = strchr(setting, '=') + 1 - setting;
    bool isSet = false;
    for (String rest = currentGodebug(); rest.length > 0;) {
        int64_t comma = IndexByte(rest, ',');
        String item = {rest.bytes, comma < 0 ? rest.length : comma};
        if (item.length >= nameLength && memcmp(item.bytes, setting, nameLength) == 0)
            isSet = EqualStrings(item, StringOf(setting));
        rest = (String){rest.bytes + item.length + 1, rest.length - item.length - 1};
    }
    return isSet;
}
