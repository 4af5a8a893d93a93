// The token and tree dumps. A node's line reads `role: kind detail`, where the role names its
// place in the parent; its children follow, indented.
#include "parser/parser.h"

// Deeper nodes line up at this depth, which keeps the dump of a long chain linear in size.
enum { MAX_INDENTATION = 100 };

typedef struct {
    FILE *out;
    const char *(*formatType)(Type *);
    int depth;
    const char *role; // or NULL
} Place;

static void dumpExpr(Place place, const Expr *expr);
static void dumpStmt(Place place, const Stmt *stmt);
static void dumpDecl(Place place, const Decl *decl);

static const char *classOf(TokenKind kind) {
    if (IsKeywordToken(kind))
        return "keyword";
    if (kind == TOKEN_NAME || kind == TOKEN_SEMICOLON || IsLiteralToken(kind))
        return TokenKindText(kind);
    return kind <= TOKEN_ASSIGN ? "operator" : "delimiter";
}

void DumpTokens(FILE *out, Source *source) {
    if (!CheckEncoding(source))
        return;
    Lexer lexer;
    OpenLexer(&lexer, source, source->base);
    for (ReadToken(&lexer); lexer.token.kind != TOKEN_END; ReadToken(&lexer)) {
        Span span = lexer.token.span;
        Location at = LocatePhysical(span.start);
        fprintf(out, "%-8s%-10s %s\n", Format("%d:%d", at.line, at.column),
                classOf(lexer.token.kind), IsNewline(&lexer.token) ? "(inserted)" : SpanText(span));
    }
    CloseLexer(&lexer);
}

static Place child(Place parent, const char *role) {
    return (Place){parent.out, parent.formatType, parent.depth + 1, role};
}

static void startLine(Place place, const char *kind, const char *detail) {
    int depth = place.depth < MAX_INDENTATION ? place.depth : MAX_INDENTATION;
    fprintf(place.out, "%*s", 2 * depth, "");
    if (place.role)
        fprintf(place.out, "%s: ", place.role);
    fprintf(place.out, "%s%s%s", kind, *detail ? " " : "", detail);
}

static void printLine(Place place, const char *kind, const char *detail, Span span) {
    Location at = LocatePhysical(span.start);
    startLine(place, kind, detail);
    fprintf(place.out, " @%d:%d\n", at.line, at.column);
}

static void dumpExprs(Place place, ExprList exprs) {
    FOR_EACH (expr, exprs)
        dumpExpr(place, expr);
}

static void dumpStmts(Place place, StmtList stmts) {
    FOR_EACH (stmt, stmts)
        dumpStmt(place, stmt);
}

static void dumpFields(Place parent, const char *kind, FieldGroupList fields) {
    Place place = child(parent, NULL);
    FOR_EACH (field, fields) {
        printLine(place, kind, field->isVariadic ? "..." : "", field->span);
        dumpExprs(child(place, NULL), field->names);
        dumpExpr(child(place, "type"), field->type);
        dumpExpr(child(place, "tag"), field->tag);
    }
}

static const char *detailOfExpr(const Expr *expr) {
    static const char *const directions[] = {
        [CHAN_RECEIVE] = "receive-only", [CHAN_SEND] = "send-only", [CHAN_BOTH] = ""};
    switch (expr->kind) {
    case EXPR_NAME:
    case EXPR_LITERAL:
        return FormatExpr(expr);
    case EXPR_CALL:
        return expr->call.hasEllipsis ? "..." : "";
    case EXPR_UNARY:
        return OperatorText(expr->unary.op);
    case EXPR_BINARY:
        return OperatorText(expr->binary.op);
    case EXPR_CHAN_TYPE:
        return directions[expr->chan.direction];
    default:
        return "";
    }
}

static void dumpExprChildren(Place place, const Expr *expr) {
    Place plain = child(place, NULL);
    switch (expr->kind) {
    case EXPR_BAD:
    case EXPR_NAME:
    case EXPR_LITERAL:
        break;
    case EXPR_COMPOSITE:
        dumpExpr(child(place, "type"), expr->composite.type);
        dumpExprs(plain, expr->composite.elements);
        break;
    case EXPR_KEY_VALUE:
        dumpExpr(plain, expr->pair.key);
        dumpExpr(plain, expr->pair.value);
        break;
    case EXPR_FUNC:
        dumpExpr(plain, expr->func.signature);
        dumpStmt(plain, expr->func.body);
        break;
    case EXPR_PAREN:
        dumpExpr(plain, expr->paren.operand);
        break;
    case EXPR_SELECTOR:
        dumpExpr(plain, expr->selector.operand);
        dumpExpr(child(place, "member"), expr->selector.member);
        break;
    case EXPR_INDEX:
        dumpExpr(plain, expr->index.operand);
        dumpExprs(child(place, "index"), expr->index.indices);
        break;
    case EXPR_SLICE:
        dumpExpr(plain, expr->slice.operand);
        dumpExpr(child(place, "low"), expr->slice.low);
        dumpExpr(child(place, "high"), expr->slice.high);
        dumpExpr(child(place, "max"), expr->slice.max);
        break;
    case EXPR_ASSERT:
        dumpExpr(plain, expr->assertion.operand);
        dumpExpr(child(place, "type"), expr->assertion.type);
        break;
    case EXPR_CALL:
        dumpExpr(plain, expr->call.callee);
        dumpExprs(child(place, "argument"), expr->call.arguments);
        break;
    case EXPR_UNARY:
        dumpExpr(plain, expr->unary.operand);
        break;
    case EXPR_BINARY:
        dumpExpr(plain, expr->binary.left);
        dumpExpr(plain, expr->binary.right);
        break;
    case EXPR_ARRAY_TYPE:
    case EXPR_SLICE_TYPE:
        dumpExpr(child(place, "length"), expr->array.length);
        dumpExpr(child(place, "element"), expr->array.element);
        break;
    case EXPR_STRUCT_TYPE:
    case EXPR_INTERFACE_TYPE:
        dumpFields(place, expr->kind == EXPR_STRUCT_TYPE ? "field" : "element", expr->fields);
        break;
    case EXPR_FUNC_TYPE:
        dumpFields(place, "parameter", expr->signature.params);
        dumpFields(place, "result", expr->signature.results);
        break;
    case EXPR_MAP_TYPE:
        dumpExpr(child(place, "key"), expr->map.key);
        dumpExpr(child(place, "element"), expr->map.element);
        break;
    case EXPR_CHAN_TYPE:
        dumpExpr(child(place, "element"), expr->chan.element);
        break;
    }
}

static void dumpExpr(Place place, const Expr *expr) {
    static const char *const kinds[] = {
        [EXPR_BAD] = "bad",
        [EXPR_NAME] = "name",
        [EXPR_LITERAL] = "literal",
        [EXPR_COMPOSITE] = "composite",
        [EXPR_KEY_VALUE] = "key-value",
        [EXPR_FUNC] = "func-literal",
        [EXPR_PAREN] = "paren",
        [EXPR_SELECTOR] = "selector",
        [EXPR_INDEX] = "index",
        [EXPR_SLICE] = "slice",
        [EXPR_ASSERT] = "assert",
        [EXPR_CALL] = "call",
        [EXPR_UNARY] = "unary",
        [EXPR_BINARY] = "binary",
        [EXPR_ARRAY_TYPE] = "array-type",
        [EXPR_SLICE_TYPE] = "slice-type",
        [EXPR_STRUCT_TYPE] = "struct-type",
        [EXPR_FUNC_TYPE] = "func-type",
        [EXPR_INTERFACE_TYPE] = "interface-type",
        [EXPR_MAP_TYPE] = "map-type",
        [EXPR_CHAN_TYPE] = "chan-type",
    };
    if (!expr)
        return;
    startLine(place, kinds[expr->kind], detailOfExpr(expr));
    if (place.formatType && expr->type)
        fprintf(place.out, " <%s>", place.formatType(expr->type));
    fputc('\n', place.out);
    dumpExprChildren(place, expr);
}

static void dumpSwitch(Place place, const Stmt *stmt) {
    dumpStmt(child(place, "init"), stmt->switchStmt.init);
    dumpExpr(child(place, "binding"), stmt->switchStmt.binding);
    dumpExpr(child(place, "tag"), stmt->switchStmt.tag);
    Place inner = child(place, NULL);
    FOR_EACH (clause, stmt->switchStmt.clauses) {
        printLine(inner, clause->isDefault ? "default" : "case", "", clause->span);
        dumpExprs(child(inner, "value"), clause->values);
        dumpStmt(child(inner, "communication"), clause->communication);
        dumpStmts(child(inner, NULL), clause->body);
    }
}

static void dumpStmtChildren(Place place, const Stmt *stmt) {
    Place plain = child(place, NULL);
    switch (stmt->kind) {
    case STMT_EMPTY:
    case STMT_FALLTHROUGH:
        break;
    case STMT_DECL:
        FOR_EACH (decl, stmt->decls)
            dumpDecl(plain, decl);
        break;
    case STMT_LABELED:
        dumpExpr(child(place, "label"), stmt->labeled.label);
        dumpStmt(plain, stmt->labeled.stmt);
        break;
    case STMT_EXPR:
    case STMT_GO:
    case STMT_DEFER:
        dumpExpr(plain, stmt->expr);
        break;
    case STMT_SEND:
        dumpExpr(child(place, "channel"), stmt->send.channel);
        dumpExpr(child(place, "value"), stmt->send.value);
        break;
    case STMT_INC_DEC:
    case STMT_ASSIGN:
    case STMT_OP_ASSIGN:
    case STMT_DEFINE:
        dumpExprs(child(place, "target"), stmt->assign.targets);
        dumpExprs(child(place, "value"), stmt->assign.values);
        break;
    case STMT_RETURN:
        dumpExprs(plain, stmt->results);
        break;
    case STMT_BREAK:
    case STMT_CONTINUE:
    case STMT_GOTO:
        dumpExpr(child(place, "label"), stmt->branch.label);
        break;
    case STMT_BLOCK:
        dumpStmts(plain, stmt->block);
        break;
    case STMT_IF:
        dumpStmt(child(place, "init"), stmt->ifStmt.init);
        dumpExpr(child(place, "condition"), stmt->ifStmt.condition);
        dumpStmt(child(place, "then"), stmt->ifStmt.then);
        dumpStmt(child(place, "else"), stmt->ifStmt.otherwise);
        break;
    case STMT_SWITCH:
    case STMT_TYPE_SWITCH:
    case STMT_SELECT:
        dumpSwitch(place, stmt);
        break;
    case STMT_FOR:
        dumpStmt(child(place, "init"), stmt->forStmt.init);
        dumpExpr(child(place, "condition"), stmt->forStmt.condition);
        dumpStmt(child(place, "post"), stmt->forStmt.post);
        dumpStmt(plain, stmt->forStmt.body);
        break;
    case STMT_RANGE:
        dumpExpr(child(place, "key"), stmt->range.key);
        dumpExpr(child(place, "value"), stmt->range.value);
        dumpExpr(child(place, "over"), stmt->range.over);
        dumpStmt(plain, stmt->range.body);
        break;
    }
}

static const char *detailOfStmt(const Stmt *stmt) {
    if (stmt->kind == STMT_INC_DEC || stmt->kind == STMT_OP_ASSIGN)
        return OperatorText(stmt->assign.op);
    return stmt->kind == STMT_RANGE && stmt->range.isDefine ? ":=" : "";
}

static void dumpStmt(Place place, const Stmt *stmt) {
    static const char *const kinds[] = {
        [STMT_EMPTY] = "empty",     [STMT_DECL] = "declaration",
        [STMT_LABELED] = "labeled", [STMT_EXPR] = "expression",
        [STMT_SEND] = "send",       [STMT_INC_DEC] = "inc-dec",
        [STMT_ASSIGN] = "assign",   [STMT_OP_ASSIGN] = "op-assign",
        [STMT_DEFINE] = "define",   [STMT_GO] = "go",
        [STMT_DEFER] = "defer",     [STMT_RETURN] = "return",
        [STMT_BREAK] = "break",     [STMT_CONTINUE] = "continue",
        [STMT_GOTO] = "goto",       [STMT_FALLTHROUGH] = "fallthrough",
        [STMT_BLOCK] = "block",     [STMT_IF] = "if",
        [STMT_SWITCH] = "switch",   [STMT_TYPE_SWITCH] = "type-switch",
        [STMT_SELECT] = "select",   [STMT_FOR] = "for",
        [STMT_RANGE] = "range",
    };
    if (!stmt)
        return;
    printLine(place, kinds[stmt->kind], detailOfStmt(stmt), stmt->span);
    dumpStmtChildren(place, stmt);
}

static void dumpImport(Place place, const Decl *decl) {
    printLine(place, "import", "", decl->span);
    dumpExpr(child(place, NULL), decl->import.name);
    dumpExpr(child(place, "path"), decl->import.path);
}

static void dumpValue(Place place, const Decl *decl) {
    if (decl->kind == DECL_CONST)
        printLine(place, "const", Format("iota=%lld", (long long)decl->value.iota), decl->span);
    else
        printLine(place, "var", "", decl->span);
    dumpExprs(child(place, NULL), decl->value.names);
    dumpExpr(child(place, "type"), decl->value.type);
    dumpExprs(child(place, decl->value.isRepeated ? "repeated" : "value"), decl->value.values);
}

static void dumpType(Place place, const Decl *decl) {
    printLine(place, decl->type.isAlias ? "alias" : "type", decl->type.name->name.text, decl->span);
    dumpFields(place, "type-parameter", decl->type.typeParams);
    dumpExpr(child(place, NULL), decl->type.type);
}

static void dumpFunc(Place place, const Decl *decl) {
    printLine(place, "func", decl->func.name->name.text, decl->span);
    dumpFields(place, "receiver", decl->func.receiver);
    dumpFields(place, "type-parameter", decl->func.typeParams);
    dumpExpr(child(place, NULL), decl->func.signature);
    dumpStmt(child(place, NULL), decl->func.body);
}

static void dumpDecl(Place place, const Decl *decl) {
    static void (*const dumpers[])(Place, const Decl *) = {
        [DECL_IMPORT] = dumpImport, [DECL_CONST] = dumpValue, [DECL_VAR] = dumpValue,
        [DECL_TYPE] = dumpType,     [DECL_FUNC] = dumpFunc,
    };
    FOR_EACH (directive, decl->directives)
        printLine(place, "directive", directive->name, directive->span);
    dumpers[decl->kind](place, decl);
}

void DumpDecl(FILE *out, const Decl *decl, const char *(*formatType)(Type *)) {
    dumpDecl((Place){.out = out, .formatType = formatType}, decl);
}
