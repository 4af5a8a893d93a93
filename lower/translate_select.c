// Select statements.
//
//     select {                  channel := in; var received T
//     case v := <-in:           channel2 := out; sent := x
//         a                     chosen, ok := selectgo([]selectCase{
//     case out <- x:     =>         {channel, &received, false}, {channel2, &sent, true}}, false)
//         b                     switch chosen {
//     default:                  case 0: v := received; a
//         c                     case 1: b
//     }                         default: c
//                               }
//
// A select of one case and no default is just that send or receive.
#include "lower/translate.h"

static Expr *receivedChannel(Stmt *communication) {
    bool isAssigned = communication->kind != STMT_EXPR;
    return StripParens(isAssigned ? communication->assign.values.items[0] : communication->expr)
        ->unary.operand;
}

// translateCase evaluates a clause's operands, and gives the variable that carries the element.
static Node *translateCase(Translator *t, Stmt *communication, Var **element) {
    Builder *b = &t->b;
    b->pos = communication->span.start;
    bool isSend = communication->kind == STMT_SEND;
    Expr *expr = isSend ? communication->send.channel : receivedChannel(communication);
    Var *channel = BuildTemp(b, t->out, "channel", TranslateExpr(t, expr));
    Type *elem = ElemOf(channel->type), *type = RuntimeType(b->unit, "selectCase");
    if (isSend) {
        *element = BuildTemp(b, t->out, "sent", TranslateAs(t, communication->send.value, elem));
    } else if (communication->kind != STMT_EXPR) {
        *element = NewTemp(b, "received", elem);
        Emit(t, BuildDeclare(b, *element, NULL));
    }
    Node *address = *element ? BuildAddr(b, BuildVar(b, *element)) : BuildZero(b, NewPointer(elem));
    NodeList fields = NODES(BuildVar(b, channel), address, BuildBool(b, isSend));
    FOR_EACH (field, Underlying(type)->fields)
        fields.items[fieldAt] = BuildConvert(b, fields.items[fieldAt], field->type);
    return BuildLiteral(b, type, fields);
}

static Node *translateClause(Translator *t, const Clause *clause, Var *element, Var *ok) {
    Builder *b = &t->b;
    Node *block;
    NodeList *outer = EnterBlock(t, &block);
    const Stmt *communication = clause->communication;
    if (element && communication->kind != STMT_SEND)
        EmitAssignment(t, TranslateTargets(t, communication->assign.targets),
                       NODES(BuildVar(b, element), BuildVar(b, ok)));
    TranslateStmts(t, clause->body);
    t->out = outer;
    return block;
}

static void translateMany(Translator *t, Stmt *stmt) {
    Builder *b = &t->b;
    ClauseList clauses = stmt->switchStmt.clauses;
    Var **elements = NEW_ARRAY(Var *, clauses.count);
    NodeList cases = {0};
    FOR_EACH (clause, clauses)
        if (!clause->isDefault)
            APPEND(cases, translateCase(t, clause->communication, &elements[clauseAt]));
    b->pos = stmt->span.start;
    Type *slice = NewSlice(RuntimeType(b->unit, "selectCase"));
    Node *list = cases.count ? BuildLiteral(b, slice, cases) : BuildZero(b, slice);
    Node *call =
        BuildRuntimeCall(b, "selectgo", NODES(list, BuildBool(b, cases.count == clauses.count)));
    Var *chosen = NewTemp(b, "chosen", BasicType(TYPE_INT)),
        *ok = NewTemp(b, "ok", BasicType(TYPE_BOOL));
    Emit(t,
         BuildAssignMany(b, NODES(BuildDeclare(b, chosen, NULL), BuildDeclare(b, ok, NULL)), call));
    Node *node = BuildNode(b, OP_SWITCH, NULL, BuildVar(b, chosen), NULL);
    SetBranchTarget(t, stmt, node);
    int number = 0;
    FOR_EACH (clause, clauses) {
        b->pos = clause->span.start;
        NodeList values = clause->isDefault ? (NodeList){0} : NODES(BuildInt(b, number++));
        APPEND(node->list,
               BuildCase(b, values, translateClause(t, clause, elements[clauseAt], ok)));
    }
    Emit(t, node);
}

// The targets of a receive are evaluated after it, unlike those of an ordinary assignment.
static void translateReceive(Translator *t, Stmt *communication) {
    Builder *b = &t->b;
    Node *receive = TranslateExpr(t, communication->assign.values.items[0]);
    receive->type = WithOkResult(receive->type);
    NodeList values = SplitTuple(b, t->out, receive);
    EmitAssignment(t, TranslateTargets(t, communication->assign.targets), values);
}

static void translateOne(Translator *t, Stmt *stmt, const Clause *clause) {
    const BranchTarget *done = SetBranchTarget(t, stmt, BuildLabel(&t->b, "done"));
    if (clause->communication->kind == STMT_ASSIGN)
        translateReceive(t, clause->communication);
    else
        TranslateStmt(t, clause->communication);
    TranslateStmts(t, clause->body);
    if (done->isUsed)
        Emit(t, done->node);
}

void TranslateSelect(Translator *t, Stmt *stmt) {
    ClauseList clauses = stmt->switchStmt.clauses;
    if (clauses.count == 1 && !clauses.items[0]->isDefault)
        translateOne(t, stmt, clauses.items[0]);
    else
        translateMany(t, stmt);
}
