// Statements.
#include "codegen/emit.h"

// Where control goes for a loop, a switch or a label.
typedef struct {
    LLVMBasicBlockRef next; // of continue or goto
    LLVMBasicBlockRef done; // of break
} Targets;

static Table targetsByNode;

static void emitStatement(Node *node);

static Targets *targetsOf(Node *node) {
    Targets *targets = GetEntry(&targetsByNode, node);
    if (!targets) {
        targets = NEW(Targets);
        SetEntry(&targetsByNode, node, targets);
    }
    return targets;
}

static LLVMBasicBlockRef labelBlock(Node *label) {
    Targets *targets = targetsOf(label);
    if (!targets->next)
        targets->next = NewBlock(label->label ? label->label : "label");
    return targets->next;
}

static void store(Place place, Type *type, Node *value) {
    if (!value || value->op == OP_ZERO) {
        StoreZero(place, type);
        return;
    }
    Value result = EmitValue(value);
    StoreValue(place, type, &result);
}

static void emitAssign(Node *node) {
    Node *target = node->x;
    if (target->op != OP_PART) {
        store(EmitPlace(target), target->type, node->y);
        return;
    }
    // A length is stored as a length and not as an int, since alias classes tell the two apart.
    Place whole = EmitPlace(target->x);
    StoreScalar(whole, ShapeOf(target->x->type)->scalars[target->index], EmitScalar(node->y));
}

static void emitAssignMany(Node *node) {
    Value *results = EmitCall(node->x);
    for (int i = 0; i < node->list.count; i++) {
        Node *target = node->list.items[i];
        if (target)
            StoreValue((Place){.address = VarAddress(target->var)}, target->var->type, &results[i]);
    }
}

static void emitEval(Node *value) {
    if (value->op == OP_CALL)
        EmitCall(value);
    else
        EmitValue(value);
}

static void emitIf(Node *node) {
    LLVMBasicBlockRef then = NewBlock("then");
    LLVMBasicBlockRef done = NewBlock("done");
    LLVMBasicBlockRef otherwise = node->otherwise ? NewBlock("else") : done;
    EmitBranch(node->condition, then, otherwise);
    StartBlock(then);
    emitStatement(node->then);
    if (node->otherwise) {
        JumpTo(done);
        StartBlock(otherwise);
        emitStatement(node->otherwise);
    }
    StartBlock(done);
}

// emitIteration leaves for done when the loop ends, and falls through otherwise.
static void emitIteration(Node *loop, LLVMBasicBlockRef done) {
    Targets *targets = targetsOf(loop);
    *targets = (Targets){NewBlock("post"), done};
    if (loop->loopCondition) {
        LLVMBasicBlockRef body = NewBlock("body");
        EmitBranch(loop->loopCondition, body, done);
        StartBlock(body);
    }
    emitStatement(loop->body);
    StartBlock(targets->next);
    if (loop->post)
        emitStatement(loop->post);
}

static void emitFor(Node *loop) {
    LLVMBasicBlockRef done = NewBlock("done");
    if (gen.options->optimize && IsWorthPeeling(loop))
        emitIteration(loop, done);
    LLVMBasicBlockRef head = NewBlock("for");
    StartBlock(head);
    emitIteration(loop, done);
    JumpTo(head);
    StartBlock(done);
}

static void emitSwitch(Node *node) {
    LLVMBasicBlockRef done = targetsOf(node)->done = NewBlock("done");
    LLVMValueRef tag = EmitScalar(node->x);
    LLVMValueRef dispatch = LLVMBuildSwitch(gen.builder, tag, done, (unsigned)node->list.count);
    FOR_EACH (clause, node->list) {
        LLVMBasicBlockRef body = NewBlock("case");
        if (clause->list.count == 0)
            LLVMSetSuccessor(dispatch, 0, body);
        FOR_EACH (value, clause->list)
            LLVMAddCase(dispatch, EmitScalar(value), body);
        StartBlock(body);
        emitStatement(clause->body);
        JumpTo(done);
    }
    StartBlock(done);
}

static void emitStatement(Node *node) {
    if (node->op != OP_BLOCK)
        SetPosition(node->pos);
    switch (node->op) {
    case OP_DECLARE:
        store((Place){.address = VarAddress(node->var)}, node->var->type, node->x);
        break;
    case OP_ASSIGN:
        emitAssign(node);
        break;
    case OP_ASSIGN_MANY:
        emitAssignMany(node);
        break;
    case OP_EVAL:
        emitEval(node->x);
        break;
    case OP_BLOCK:
        FOR_EACH (statement, node->list)
            emitStatement(statement);
        break;
    case OP_IF:
        emitIf(node);
        break;
    case OP_FOR:
        emitFor(node);
        break;
    case OP_SWITCH:
        emitSwitch(node);
        break;
    case OP_BREAK:
        JumpTo(targetsOf(node->target)->done);
        break;
    case OP_CONTINUE:
        JumpTo(targetsOf(node->target)->next);
        break;
    case OP_LABEL:
        StartBlock(labelBlock(node));
        break;
    case OP_GOTO:
        JumpTo(labelBlock(node->target));
        break;
    case OP_RETURN:
        EmitReturn(node->list);
        break;
    default:
        ReportBug("%s is not a lowered statement", FormatNode(node));
    }
    ReleaseCallFrames();
}

void EmitBody(Node *body) {
    targetsByNode = (Table){0};
    emitStatement(body);
}
