// The scanner: semicolons, the values of literals, directives, and skipping a block.
#include "lexer/lexer.h"
#include "tests/unit/unit.h"

static Lexer lexer;

static Token start(const char *text) {
    Source *source = NewSource("test.go", text, strlen(text));
    OpenLexer(&lexer, source, source->base);
    ReadToken(&lexer);
    return lexer.token;
}

// spell lists the tokens of a text, with each inserted semicolon as "$".
static const char *spell(const char *text) {
    Text tokens = {0};
    for (start(text); lexer.token.kind != TOKEN_END; ReadToken(&lexer))
        AddFormat(&tokens, "%s%s", tokens.length > 0 ? " " : "",
                  IsNewline(&lexer.token) ? "$" : SpanText(lexer.token.span));
    return TextString(&tokens);
}

static const char *placeOfLastToken(const char *text) {
    Pos last = 0;
    for (start(text); lexer.token.kind != TOKEN_END; ReadToken(&lexer))
        last = IsNewline(&lexer.token) ? last : lexer.token.span.start;
    return FormatPos(last);
}

TEST(semicolonsFollowWhatCanEndAStatement) {
    CHECK_STRING(spell("a +\nb\n\nreturn\nx++\nf(1,\n)\n"), "a + b $ return $ x ++ $ f ( 1 , ) $");
    CHECK_STRING(spell("a // c\nb /* c */ d /* \n */ e"), "a $ b d $ e $");
    CHECK_STRING(spell("a;\r\nb\r\nif\r\n"), "a ; b $ if");
    CHECK_STRING(spell("\xEF\xBB\xBF"
                       "a // no newline"),
                 "a $");
}

TEST(theLongestTokenWins) {
    CHECK_STRING(spell("a&^=b<-c<<=d...e"), "a &^= b <- c <<= d ... e $");
    CHECK_STRING(spell("0x7E+1 1e+1 0x1p-2 1..x"), "0x7E + 1 1e+1 0x1p-2 1. . x $");
    CHECK_STRING(spell("iffy größe 世界٣"), "iffy größe 世界٣ $");
    CHECK_INT(CountErrors(), 0);
}

TEST(numbersLoseTheirDecoration) {
    CHECK_STRING(start("0x_dead_beef").bytes, "0xdeadbeef");
    CHECK_STRING(start("017").bytes, "017");
    CHECK_STRING(start("017i").bytes, "17");
    CHECK_STRING(start("0o17i").bytes, "0o17");
    CHECK_INT(start("089.5").kind, TOKEN_FLOAT);
    CHECK_INT(start("089i").kind, TOKEN_IMAGINARY);
}

TEST(escapesAreDecoded) {
    CHECK_STRING(start("\"\\a\\t\\\\\\\"\\101\\xff\\u00e9\\U0001F600\"").bytes, "\a\t\\\"A\xFFé😀");
    CHECK_INT(start("\"a\\000b\"").length, 3);
    CHECK_STRING(start("`a\\n\r\nb`").bytes, "a\\n\nb");
    CHECK_INT(start("'\\''").rune, '\'');
    CHECK_INT(start("'\\377'").rune, 255);
    CHECK_INT(start("'世'").rune, 0x4E16);
}

TEST(directivesAreCollected) {
    start("//go:linkname  a b \r\n// go:not\n//gosub:added\nx");
    CHECK_INT(lexer.directives.count, 2);
    CHECK_STRING(lexer.directives.items[0]->name, "go:linkname");
    CHECK_STRING(lexer.directives.items[0]->arguments, "a b");
    CHECK_STRING(lexer.directives.items[1]->name, "gosub:added");
}

TEST(lineDirectivesMovePositions) {
    CHECK_STRING(placeOfLastToken("//line a.y:10\n\n x"), "a.y:11");
    CHECK_STRING(placeOfLastToken("//line c:\\a.y:10:5\r\n x"), "c:\\a.y:10:6");
    CHECK_STRING(placeOfLastToken("a /*line :7:3*/x"), "test.go:7:3");
    CHECK_STRING(placeOfLastToken(" //line a.y:10\nx"), "test.go:2:1");
}

TEST(skippingSeesThroughLiteralsAndComments) {
    start("{ \"}\\\"\" '}' '\\'' `}\\` /*/ } */ a / b // }\n {} } after");
    CHECK(SkipBlock(&lexer));
    ReadToken(&lexer);
    CHECK_STRING(lexer.token.bytes, "after");
    start("{ { } \"\\");
    CHECK(!SkipBlock(&lexer));
}
