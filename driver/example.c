// Finds the output that an example promises. The syntax tree has no comments, so this scans the
// body's text for its last group of them: comments with no token or blank line in between.
#include "driver/testmain.h"

#include <ctype.h>
#include <strings.h>

static const char *skipLiteral(const char *at) {
    char quote = *at++;
    for (; *at && *at != quote; at++)
        at += *at == '\\' && quote != '`' && at[1];
    return *at ? at + 1 : at;
}

// addComment appends the lines of the comment at `at`, and returns its end.
static const char *addComment(StringList *lines, const char *at) {
    bool isBlock = at[1] == '*';
    const char *end = isBlock ? strstr(at + 2, "*/") : strchrnul(at, '\n');
    for (at += !isBlock && at[2] == ' ' ? 3 : 2; at <= end;) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        size_t length = (size_t)((newline ? newline : end) - at);
        const char *next = at + length + 1;
        while (length > 0 && isspace((unsigned char)at[length - 1]))
            length--;
        if (length > 0 || (lines->count > 0 && *LAST(*lines))) // a run of blank lines counts once
            APPEND(*lines, CopyBytes(at, length));
        at = next;
    }
    return isBlock ? end + strlen("*/") : end;
}

static StringList findLastComments(const char *at) {
    StringList lines = {0};
    bool isGroupOpen = false;
    bool isLineUsed = false; // by a token: a comment there is a group of its own
    int newlines = 0;        // since the last comment
    while (*at) {
        if (HasPrefix(at, "//") || HasPrefix(at, "/*")) {
            if (!isGroupOpen)
                lines = (StringList){0};
            at = addComment(&lines, at);
            isGroupOpen = true;
            newlines = 0;
        } else if (*at == '\n') {
            isGroupOpen &= !isLineUsed && ++newlines < 2;
            isLineUsed = false;
            at++;
        } else if (isspace((unsigned char)*at)) {
            at++;
        } else {
            isGroupOpen = false;
            isLineUsed = true;
            at = strchr("\"'`", *at) ? skipLiteral(at) : at + 1;
        }
    }
    return lines;
}

static const char *afterLabel(const char *text, const char *label) {
    return strncasecmp(text, label, strlen(label)) == 0 ? text + strlen(label) : NULL;
}

ExampleOutput FindExampleOutput(const char *body) {
    const char *text = JoinStrings(findLastComments(body), "\n");
    text += strspn(text, " \t\n");
    const char *unordered = afterLabel(text, "unordered output:");
    const char *output = unordered ? unordered : afterLabel(text, "output:");
    if (!output)
        return (ExampleOutput){0};
    output += strspn(output, " ");
    output += *output == '\n';
    return (ExampleOutput){*output ? Format("%s\n", output) : "", unordered != NULL};
}
