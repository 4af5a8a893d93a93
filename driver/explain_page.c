// gosub explain --html: the files in page/, with everything about the package as one JSON value.
// The user's text reaches the page only inside that value, and the script shows it only as text.
//
// The lines of the package's files are numbered from 1, end to end. A listing is a pair of arrays:
// for each row, an index into a list of texts, and the number of its source line or 0.
#include "driver/explain.h"

#include "driver/options.h"

#include <resolv.h>
#include <stdlib.h>
#include <zlib.h>

#pragma clang diagnostic ignored "-Wc23-extensions"

static const char frame[] = {
#embed "page/page.html"
    , 0};
static const char style[] = {
#embed "page/page.css"
    , 0};
static const char script[] = {
#embed "page/listing.js"
    ,
#embed "page/chart.js"
    ,
#embed "page/page.js"
    , 0};

typedef struct {
    Table firstLines; // for each Source, the number of its first line, as an int
    Table textIndex;  // for each text, its index in texts, as an int
    json_t *texts;
} Page;

static int *newInt(int value) {
    int *cell = NEW(int);
    *cell = value;
    return cell;
}

static json_t *describeSources(Page *page, const Package *package) {
    json_t *sources = json_array();
    int firstLine = 1;
    FOR_EACH (file, package->files) {
        const Source *source = file->source;
        SetEntry(&page->firstLines, source, newInt(firstLine));
        json_array_append_new(sources,
                              json_pack("{so so si}", "name", NewJsonText(source->path), "text",
                                        NewJsonText(source->text), "firstLine", firstLine));
        firstLine += LocatePhysical(source->base + (Pos)source->size).line;
    }
    return sources;
}

static json_t *lineOf(const Page *page, Pos pos) {
    const int *firstLine = pos ? GetEntry(&page->firstLines, SourceAt(pos)) : NULL;
    return json_integer(firstLine ? *firstLine + LocatePhysical(pos).line - 1 : 0);
}

static json_t *indexOf(Page *page, const char *text) {
    Name key = Intern(text);
    int *index = GetEntry(&page->textIndex, key);
    if (!index) {
        index = newInt((int)json_array_size(page->texts));
        SetEntry(&page->textIndex, key, index);
        json_array_append_new(page->texts, NewJsonText(text));
    }
    return json_integer(*index);
}

static json_t *describeListing(Page *page, Listing listing) {
    json_t *texts = json_array();
    json_t *lines = json_array();
    FOR_EACH (row, listing) {
        json_array_append_new(texts, indexOf(page, row.text));
        json_array_append_new(lines, lineOf(page, row.pos));
    }
    return json_pack("[oo]", texts, lines);
}

// describePasses lowers the package afresh up to each pass. One that changes nothing has no
// listing.
static json_t *describePasses(Page *page, Package *package) {
    json_t *passes = json_array();
    json_t *latest = NULL;
    StringList names = PassNames();
    FOR_EACH (name, names) {
        LowerOptions *lowering = NewLowerOptions();
        lowering->stopAfter = name;
        Unit *unit = LowerPackage(package, lowering);
        json_t *listing = describeListing(page, ListLowered(unit, options.onlyFunc));
        json_t *pass = json_pack("{ss ss}", "name", name, "summary", PassSummary(nameAt));
        if (json_equal(listing, latest)) {
            json_decref(listing);
        } else {
            json_object_set_new(pass, "listing", listing);
            latest = listing;
        }
        json_array_append_new(passes, pass);
    }
    return passes;
}

static json_t *describeDecisions(const Page *page, const Unit *unit, DecisionList decisions) {
    json_t *described = json_array();
    FOR_EACH (decision, decisions) {
        json_t *object = DescribeDecision(unit, decision);
        json_object_del(object, "file");
        json_object_del(object, "func");
        json_object_set_new(object, "line", lineOf(page, decision.pos));
        json_array_append_new(described, object);
    }
    return described;
}

static char *spell(const json_t *value) {
    char *json = json_dumps(value, JSON_COMPACT);
    if (!json)
        Fail(EXIT_BAD_INPUT, "out of memory for the page; narrow it with --func");
    return json;
}

// pack returns a value's JSON, deflated and in base 64.
static json_t *pack(const json_t *value) {
    char *json = spell(value);
    uLongf size = compressBound(strlen(json));
    Bytef *deflated = Allocate(size);
    if (compress(deflated, &size, (const Bytef *)json, strlen(json)) != Z_OK)
        Fail(EXIT_BAD_INPUT, "out of memory for the page; narrow it with --func");
    free(json);
    size_t room = 4 * (size / 3 + 1) + 1;
    char *text = Allocate(room);
    b64_ntop(deflated, size, text, room);
    return json_string(text);
}

// describeCode packs its listings: with the runtime's fast paths inlined, they dwarf all else.
static json_t *describeCode(Table firstLines, CodeListings code) {
    Page page = {.firstLines = firstLines, .texts = json_array()};
    json_t *llvm = describeListing(&page, code.llvm);
    json_t *assembly = describeListing(&page, code.assembly);
    return pack(json_pack("{so so so}", "llvm", llvm, "assembly", assembly, "texts", page.texts));
}

static json_t *describePackage(Target *target, Unit *unit, DecisionList decisions, TracedRun run) {
    Page page = {.texts = json_array()};
    json_t *data = json_pack("{so sb}", "name", NewJsonText(ProgramName(target)), "isOptimized",
                             !options.unoptimized);
    json_object_set_new(data, "sources", describeSources(&page, target->package));
    json_object_set_new(data, "decisions", describeDecisions(&page, unit, decisions));
    json_object_set_new(data, "passes", describePasses(&page, target->package));
    json_object_set_new(data, "code", describeCode(page.firstLines, ListTarget(target, unit)));
    json_object_set_new(data, "run", DescribeRun(run, target->package));
    json_object_set_new(data, "texts", page.texts);
    return data;
}

// toScriptText spells a value without "<", so that nothing in it can end its element.
static const char *toScriptText(const json_t *value) {
    char *json = spell(value);
    Text text = {0};
    for (const char *at = json; *at; at++) {
        if (*at == '<')
            AddString(&text, "\\u003c");
        else
            AddBytes(&text, at, 1);
    }
    free(json);
    return TextString(&text);
}

// fillSlot copies the frame up to a marker and adds the contents. It returns the rest of the frame.
static const char *fillSlot(Text *page, const char *rest, const char *marker,
                            const char *contents) {
    const char *slot = strstr(rest, marker);
    AddBytes(page, rest, (size_t)(slot - rest));
    AddString(page, contents);
    return slot + strlen(marker);
}

Bytes RenderPage(Target *target, Unit *unit, DecisionList decisions, TracedRun run) {
    const char *data = toScriptText(describePackage(target, unit, decisions, run));
    Text page = {0};
    const char *rest = fillSlot(&page, frame, "/*STYLE*/", style);
    rest = fillSlot(&page, rest, "/*DATA*/", data);
    AddString(&page, fillSlot(&page, rest, "/*SCRIPT*/", script));
    return (Bytes){page.bytes, page.length};
}
