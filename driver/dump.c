// gosub dump: one stage of compilation, as text.
#include "driver/commands.h"

#include "driver/target.h"

int DumpCommand(void) {
    StringList stages = SplitText("tokens ast types", " ");
    if (options.words.count == 0 || !ContainsString(stages, options.words.items[0]))
        FailUnknown("stage", options.words.count ? options.words.items[0] : "", stages);
    const char *stage = options.words.items[0];
    StringList words = {.items = options.words.items + 1, .count = options.words.count - 1};
    if (SameText(stage, "tokens")) {
        FOR_EACH (word, words)
            DumpTokens(stdout, ReadSourceOrFail(word, word));
        ExitOnErrors();
        return 0;
    }
    Package *package = LoadOneTarget(words)->package;
    SetHomePackage(package);
    CheckPackage(package);
    ExitOnErrors();
    if (SameText(stage, "types"))
        DumpTypes(stdout, package);
    else
        FOR_EACH (file, package->files)
            FOR_EACH (decl, file->decls)
                DumpDecl(stdout, decl, FormatType);
    return 0;
}
