// Source excerpts. Tabs are expanded and characters measured as a terminal draws them, so the
// caret stands under its character. The work is bounded by the window, however long the line is.
#include "base/excerpt.h"

#include <unictype.h>
#include <unistr.h>
#include <uniwidth.h>

enum { TAB_WIDTH = 4, WHOLE_LINE_BYTES = 200, WINDOW_BYTES = 60, BYTE_ORDER_MARK = 0xFEFF };

static const char replacement[] = "\uFFFD";
static const char ellipsis[] = "...";

typedef struct {
    const char *bytes;
    int length; // of bytes
    int width;  // in terminal cells
    int consumed;
} Glyph;

static Glyph readGlyph(const char *at, const char *end) {
    ucs4_t rune = 0;
    int length = u8_mbtoucr(&rune, (const uint8_t *)at, (size_t)(end - at));
    if (length < 0)
        return (Glyph){replacement, sizeof replacement - 1, 1, 1};
    int width = uc_width(rune, "UTF-8");
    if (rune == 0 || width < 0 || uc_is_property_bidi_control(rune))
        return (Glyph){replacement, sizeof replacement - 1, 1, length};
    return (Glyph){at, rune == BYTE_ORDER_MARK ? 0 : length, width, length};
}

const char *MakePrintable(const char *text) {
    Text printable = {0};
    for (const char *end = text + strlen(text); text < end;) {
        Glyph glyph =
            *text == '\t' || *text == '\n' ? (Glyph){text, 1, 1, 1} : readGlyph(text, end);
        AddBytes(&printable, glyph.bytes, (size_t)glyph.length);
        text += glyph.consumed;
    }
    return TextString(&printable);
}

typedef struct {
    const char *start, *end;
    bool isCutBefore, isCutAfter;
} Window;

static bool isContinuationByte(char byte) {
    return (byte & 0xC0) == 0x80;
}

static Window findWindow(const Source *source, const char *caret) {
    const char *textEnd = source->text + source->size;
    Window window = {.start = caret, .end = caret};
    while (window.start > source->text && window.start[-1] != '\n' &&
           caret - window.start <= WHOLE_LINE_BYTES)
        window.start--;
    while (window.end < textEnd && *window.end != '\n' && window.end - caret <= WHOLE_LINE_BYTES)
        window.end++;
    if (window.end > caret && window.end[-1] == '\r')
        window.end--;
    if (window.end - window.start < WHOLE_LINE_BYTES)
        return window;

    window.isCutBefore = caret - window.start > WINDOW_BYTES;
    window.isCutAfter = window.end - caret > WINDOW_BYTES;
    if (window.isCutBefore)
        for (window.start = caret - WINDOW_BYTES;
             window.start < caret && isContinuationByte(*window.start);)
            window.start++;
    if (window.isCutAfter)
        for (window.end = caret + WINDOW_BYTES;
             window.end > caret && isContinuationByte(*window.end);)
            window.end--;
    return window;
}

static void addRepeated(Text *text, char byte, int count) {
    for (int i = 0; i < count; i++)
        AddBytes(text, &byte, 1);
}

Excerpt ExcerptSpan(Span span) {
    const Source *source = SourceAt(span.start);
    const char *caret = source->text + (span.start - source->base);
    ptrdiff_t spanLength = span.end > span.start ? span.end - span.start : 0;
    Window window = findWindow(source, caret);

    Text line = {0};
    AddString(&line, window.isCutBefore ? ellipsis : "");
    int column = (int)line.length;
    int caretColumn = column;
    int spanWidth = 0;
    for (const char *at = window.start; at < window.end;) {
        Glyph glyph = readGlyph(at, window.end);
        if (*at == '\t') {
            glyph.width = TAB_WIDTH - column % TAB_WIDTH;
            addRepeated(&line, ' ', glyph.width);
        } else {
            AddBytes(&line, glyph.bytes, (size_t)glyph.length);
        }
        column += glyph.width;
        if (at < caret)
            caretColumn = column;
        else if (at - caret < spanLength)
            spanWidth += glyph.width;
        at += glyph.consumed;
    }
    AddString(&line, window.isCutAfter ? ellipsis : "");

    Text marker = {0};
    addRepeated(&marker, ' ', caretColumn);
    AddString(&marker, "^");
    addRepeated(&marker, '~', spanWidth - 1);
    return (Excerpt){TextString(&line), TextString(&marker)};
}
