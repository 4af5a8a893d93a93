// Where directives belong. One that gosub or gc gives a meaning must stand on a line of its own,
// in front of the kind of declaration that it applies to. Any other is a plain comment.
#include "parser/construct.h"

typedef enum { PLACE_ANYWHERE, PLACE_HEADER, PLACE_FUNC, PLACE_VAR, PLACE_NONE } Place;

static Place requiredPlace(const Directive *directive) {
    static const char *const forFuncs[] = {
        "go:cgo_unsafe_args",  "go:nocheckptr",         "go:noescape",
        "go:noinline",         "go:nointerface",        "go:norace",
        "go:nosplit",          "go:nowritebarrier",     "go:nowritebarrierrec",
        "go:registerparams",   "go:systemstack",        "go:uintptrescapes",
        "go:uintptrkeepalive", "go:yeswritebarrierrec",
    };
    if (strcmp(directive->name, "go:build") == 0)
        return PLACE_HEADER;
    if (strcmp(directive->name, "go:embed") == 0)
        return PLACE_VAR;
    for (int i = 0; i < COUNT(forFuncs); i++)
        if (strcmp(directive->name, forFuncs[i]) == 0)
            return PLACE_FUNC;
    return PLACE_ANYWHERE;
}

static bool startsLine(const Directive *directive) {
    const Source *source = SourceAt(directive->span.start);
    const char *at = TextAt(source, directive->span.start);
    while (at > source->text && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at == source->text || at[-1] == '\n' || directive->span.start == StartOfText(source);
}

static void checkPlace(const Directive *directive, Place place) {
    static const char *const advice[] = {
        [PLACE_HEADER] = "before the package clause",
        [PLACE_FUNC] = "before a function declaration",
        [PLACE_VAR] = "before a package-level variable",
    };
    Place required = requiredPlace(directive);
    if (required != PLACE_ANYWHERE && (required != place || !startsLine(directive)))
        ReportError(directive->span,
                    "misplaced compiler directive: //%s belongs on its own line %s",
                    directive->name, advice[required]);
}

static Place placeBefore(const Decl *decl) {
    if (decl->kind == DECL_FUNC)
        return PLACE_FUNC;
    return decl->kind == DECL_VAR ? PLACE_VAR : PLACE_NONE;
}

// takeBefore removes and returns the leading directives that start before limit, checking them.
static DirectiveList takeBefore(DirectiveList *rest, Pos limit, Place place) {
    DirectiveList taken = {0};
    for (; rest->count > 0 && rest->items[0]->span.start < limit; rest->items++, rest->count--) {
        checkPlace(rest->items[0], place);
        APPEND(taken, rest->items[0]);
    }
    return taken;
}

static void attachToEach(DirectiveList *rest, DeclList decls) {
    FOR_EACH (decl, decls) {
        decl->directives = takeBefore(rest, decl->span.start, placeBefore(decl));
        takeBefore(rest, decl->span.end, PLACE_NONE);
    }
}

void AttachDirectives(File *file) {
    DirectiveList rest = file->directives;
    takeBefore(&rest, file->packageName->span.start, PLACE_HEADER);
    attachToEach(&rest, file->imports);
    attachToEach(&rest, file->decls);
    RejectStrayDirectives(rest);
}

void RejectStrayDirectives(DirectiveList directives) {
    FOR_EACH (directive, directives)
        checkPlace(directive, PLACE_NONE);
}

const Directive *FindDirective(const Decl *decl, const char *name) {
    FOR_EACH (directive, decl->directives)
        if (strcmp(directive->name, name) == 0)
            return directive;
    return NULL;
}
