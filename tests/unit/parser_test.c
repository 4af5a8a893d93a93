// The parser: the shapes of ambiguous constructs, the parse modes, and the limits.
#include "parser/parser.h"
#include "tests/unit/unit.h"

static File *parseIn(ParseMode mode, const char *declarations) {
    const char *text = Format("package p\n%s", declarations);
    return ParseFile(NewSource("test.go", text, strlen(text)), mode);
}

static DeclList parse(const char *declarations) {
    int errorsBefore = CountErrors();
    File *file = parseIn(PARSE_ALL, declarations);
    CHECK_INT(CountErrors(), errorsBefore);
    return file->decls;
}

static Expr *parseExpr(const char *text) {
    return parse(Format("var _ = %s", text)).items[0]->value.values.items[0];
}

static Stmt *parseStmt(const char *text) {
    return parse(Format("func _() { %s }", text)).items[0]->func.body->block.items[0];
}

static int countTypeParamGroups(const char *spec) {
    return parse(Format("type %s", spec)).items[0]->type.typeParams.count;
}

static bool isRefused(const char *declarations) {
    int errorsBefore = CountSyntaxErrors();
    parseIn(PARSE_ALL, declarations);
    return CountSyntaxErrors() > errorsBefore;
}

static const char *repeat(const char *text, int count) {
    Text repeated = {0};
    for (int i = 0; i < count; i++)
        AddString(&repeated, text);
    return TextString(&repeated);
}

TEST(operatorsBindByPrecedenceThenToTheLeft) {
    Expr *either = parseExpr("a || b && c == d - e - -f*g");
    Expr *difference = either->binary.right->binary.right->binary.right;
    CHECK_STRING(FormatExpr(difference->binary.left), "d - e");
    CHECK_STRING(FormatExpr(difference->binary.right->binary.left), "-f");
}

TEST(arrowsGoToTheRightChannel) {
    Expr *type = parseExpr("(<-chan <-chan int)(nil)")->call.callee->paren.operand;
    CHECK_INT(type->chan.direction, CHAN_RECEIVE);
    CHECK_INT(type->chan.element->chan.direction, CHAN_RECEIVE);
    CHECK_STRING(FormatExpr(parseExpr("make(chan <-chan int)")), "make(chan<- chan int)");
    CHECK_INT(parseExpr("<-chan int(c)")->kind, EXPR_UNARY);
    CHECK(isRefused("var _ = make(<-chan<- int)"));
}

TEST(typeParametersAreToldFromArrayLengths) {
    CHECK_INT(countTypeParamGroups("T[P any] int"), 1);
    CHECK_INT(countTypeParamGroups("T[P []E, E any] int"), 2);
    CHECK_INT(countTypeParamGroups("T[P *C,] int"), 1);
    CHECK_INT(countTypeParamGroups("T[P *C] = int"), 1);
    CHECK_INT(countTypeParamGroups("T[P *struct{}] int"), 1);
    CHECK_INT(countTypeParamGroups("T[P *C | ~int] int"), 1);
    CHECK_INT(countTypeParamGroups("(T[P ([]int)] int)"), 1);
    CHECK_INT(countTypeParamGroups("T[P] int"), 0);
    CHECK_INT(countTypeParamGroups("T[P *C] int"), 0);
    CHECK_INT(countTypeParamGroups("T[P *C | D] int"), 0);
    CHECK_INT(countTypeParamGroups("T[len([3]int{1, 2})] int"), 0);
}

TEST(parametersAreRegrouped) {
    Expr *type = parseExpr("func(a, b [N]int, c ...T[int]) (T[int], d.E)");
    CHECK_INT(type->signature.params.count, 2);
    CHECK_INT(type->signature.params.items[0]->names.count, 2);
    CHECK_INT(type->signature.results.items[0]->names.count, 0);
    CHECK_STRING(FormatExpr(type), "func(a, b [N]int, c ...T[int]) (T[int], d.E)");
}

TEST(constantsRepeatTheLastValues) {
    DeclList specs = parse("const (a, b T = iota, 1; c, d; e = 2; f)");
    CHECK(specs.items[1]->value.isRepeated && !specs.items[2]->value.isRepeated);
    CHECK(specs.items[1]->value.type == specs.items[0]->value.type);
    CHECK(specs.items[3]->value.values.items == specs.items[2]->value.values.items);
    CHECK(!specs.items[3]->value.type);
    CHECK_INT(specs.items[3]->value.iota, 3);
}

TEST(headersEndAtTheFirstBareBrace) {
    CHECK_STRING(FormatExpr(parseStmt("if x == T {}")->ifStmt.condition), "x == T");
    CHECK_STRING(FormatExpr(parseStmt("for range []T{{1}} {}")->range.over), "[]T{…}");
    CHECK_STRING(FormatExpr(parseStmt("if func() bool { return T{}.b }() {}")->ifStmt.condition),
                 "func() bool {…}()");
    Stmt *typeSwitch = parseStmt("switch f(); v := x.(type) { case int: L: }");
    CHECK_INT(typeSwitch->kind, STMT_TYPE_SWITCH);
    CHECK_STRING(FormatExpr(typeSwitch->switchStmt.binding), "v");
    CHECK_STRING(FormatExpr(typeSwitch->switchStmt.tag), "x");
}

TEST(skippedBodiesAreParsedOnDemand) {
    File *file = parseIn(PARSE_DECLARATIONS, "func f() struct{ a int } { g(); g() }\n"
                                             "//go:noinline\nfunc g()\nvar h = func() { g() }");
    Decl **decls = file->decls.items;
    CHECK(!decls[0]->func.body);
    CHECK_INT(ParseBody(decls[0])->block.count, 2);
    CHECK(!ParseBody(decls[1]));
    CHECK(FindDirective(decls[1], "go:noinline") && !FindDirective(decls[0], "go:noinline"));
    CHECK_INT(decls[2]->value.values.items[0]->func.body->block.count, 1);
}

TEST(parsingImportsStopsAfterThem) {
    int errorsBefore = CountErrors();
    File *file = parseIn(PARSE_IMPORTS, "import \"a\"\nimport (. \"b\"; c \"d\")\nfunc ) junk");
    CHECK_INT(file->imports.count, 3);
    CHECK_INT(CountErrors(), errorsBefore);
}

TEST(aHopelessFileIsLeftEarly) {
    int errorsBefore = CountErrors();
    CHECK(isRefused(Format("func _() {\n%s}", repeat("x y\n", 1000))));
    CHECK_INT(CountErrors() - errorsBefore, 250);
}

TEST(depthIsLimitedAndLengthIsNot) {
    CHECK(!isRefused(Format("var _ = 1%s", repeat("+1", MAX_CHAIN_LENGTH - 10))));
    CHECK(isRefused(Format("var _ = 1%s", repeat("+1", MAX_CHAIN_LENGTH))));
    const char *half = repeat("+1", MAX_CHAIN_LENGTH / 2);
    CHECK(isRefused(Format("var _ = (1%s)%s", half, half)));
    CHECK(!isRefused(Format("var _ = []int{%s}", repeat("-1,", 2 * MAX_CHAIN_LENGTH))));
    CHECK(isRefused(Format("func _() { %s {} }", repeat("if ; x {} else ", MAX_CHAIN_LENGTH))));

    const char *open = repeat("(", MAX_BRACKET_DEPTH);
    const char *close = repeat(")", MAX_BRACKET_DEPTH);
    CHECK(!isRefused(Format("var _ = %s1%s", open, close)));
    CHECK(isRefused(Format("var _ = (%s1%s)", open, close)));
}
