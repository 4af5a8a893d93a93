// Type inference, in the specification's phases: typed arguments, then constraints, then untyped
// constants, and last the removal of unknowns from each other's solutions.
#include "types/analyses.h"
#include "types/unify.h"

typedef struct {
    Type *param, *arg; // in terms of the unknowns
    Expr *expr;
    TypeList unknowns; // of a generic arg
} Equation;

typedef struct {
    Unifier unifier;
    Inference *inference;
    LIST(Equation) equations;
} Solver;

static bool fail(const Solver *solver, const Expr *at, const char *message) {
    const char *callee = solver->inference->callee;
    ReportError(at ? at->span : solver->inference->span, "%s%s",
                callee ? Format("in call to %s, ", callee) : "", message);
    return false;
}

static Substitution knownSoFar(Unifier *unifier) {
    Substitution known = {0};
    FOR_EACH (unknown, unifier->unknowns) {
        Type *solution = *SolutionOf(unifier, unknown);
        if (solution) {
            APPEND(known.params, unknown);
            APPEND(known.args, solution);
        }
    }
    return known;
}

// ---- Setting up

static Substitution declareUnknowns(Unifier *unifier, TypeList params, TypeList given) {
    Substitution renaming = AddUnknowns(unifier, params);
    for (int i = 0; i < given.count && i < params.count; i++)
        *SolutionOf(unifier, renaming.args.items[i]) = given.items[i];
    return renaming;
}

static void setUpEquations(Solver *solver) {
    const Inference *inference = solver->inference;
    Substitution renaming =
        declareUnknowns(&solver->unifier, inference->typeParams, inference->typeArgs);
    // An explicit type argument is not solved for: a value need only be assignable to it.
    FOR_EACH (given, inference->typeArgs)
        renaming.args.items[givenAt] = given;
    FOR_EACH (argument, inference->arguments) {
        Equation equation = {
            Substitute(argument.param, &renaming), argument.arg, argument.expr, {0}};
        if (argument.arg->kind == TYPE_FUNC && argument.arg->func.typeParams.count > 0) {
            Substitution own =
                declareUnknowns(&solver->unifier, argument.arg->func.typeParams, argument.typeArgs);
            equation.arg = Substitute(argument.arg, &own);
            equation.unknowns = own.args;
        }
        APPEND(solver->equations, equation);
    }
}

static bool hasInvalidType(const Inference *inference) {
    FOR_EACH (type, inference->typeArgs)
        if (type->kind == TYPE_INVALID)
            return true;
    FOR_EACH (argument, inference->arguments)
        if (argument.param->kind == TYPE_INVALID || argument.arg->kind == TYPE_INVALID)
            return true;
    return false;
}

// ---- Typed arguments

static const char *listNames(TypeList params) {
    Text text = {0};
    FOR_EACH (param, params) {
        if (paramAt > 0 && paramAt == params.count - 1)
            AddString(&text, params.count > 2 ? ", and " : " and ");
        else if (paramAt > 0)
            AddString(&text, ", ");
        AddString(&text, FormatType(param));
    }
    return TextString(&text);
}

static const char *describeMismatch(Solver *solver, const Equation *equation) {
    const char *value = equation->expr ? FormatExpr(equation->expr) : "the value";
    const char *param = FormatType(equation->param);
    const char *arg = FormatType(equation->arg);
    Substitution known = knownSoFar(&solver->unifier);
    if (known.params.count == 0) {
        return Format("type %s of %s does not match %s (cannot infer %s)", arg, value, param,
                      listNames(solver->unifier.unknowns));
    }
    if (solver->inference->typeParams.count == 0) {
        return Format("inferred type %s for %s does not match type %s",
                      FormatType(Substitute(equation->arg, &known)), value, param);
    }
    Type *inferred = Substitute(equation->param, &known);
    if (inferred == equation->param)
        return Format("type %s of %s does not match %s", arg, value, param);
    return Format("type %s of %s does not match inferred type %s for %s", arg, value,
                  FormatType(inferred), param);
}

static bool useTypedArguments(Solver *solver) {
    Unifier *unifier = &solver->unifier;
    FOR_EACH_SLOT (equation, solver->equations) {
        bool isInformative =
            equation->unknowns.count > 0 || MentionsUnknown(unifier, equation->param);
        if (isInformative && !IsUntyped(equation->arg) &&
            !Unify(unifier, equation->param, equation->arg, UNIFY_ASSIGNABLE))
            return fail(solver, equation->expr, describeMismatch(solver, equation));
    }
    return true;
}

// ---- Constraints

static bool failConstraint(Solver *solver, Type *unknown, const char *detail) {
    return fail(solver, NULL,
                Format("%s (type %s) does not satisfy %s%s", FormatType(unknown),
                       FormatType(*SolutionOf(&solver->unifier, unknown)),
                       FormatType(unknown->param.constraint), detail));
}

static bool useConstraintMethods(Solver *solver, Type *unknown, Type *solution) {
    const TypeSet *set = TypeSetOf(unknown);
    if (set->methods.count > 0 && MentionsUnknown(&solver->unifier, solution))
        return true; // its method set is not final, and satisfaction is checked later
    FOR_EACH (wanted, set->methods) {
        Object *method = FindMethod(solution, wanted);
        if (method && !method->type)
            continue; // its declaration is being checked
        if (!method || !Unify(&solver->unifier, method->type, wanted->type, UNIFY_EXACT))
            return failConstraint(solver, unknown, Format(" %s", ExplainMethod(solution, wanted)));
    }
    return true;
}

static bool useConstraint(Solver *solver, Type *unknown) {
    Unifier *unifier = &solver->unifier;
    TermList terms = TypeSetOf(unknown)->terms;
    bool isSingle = terms.count == 1 && !terms.items[0].hasTilde;
    Type *solution = *SolutionOf(unifier, unknown);
    if (!solution) {
        if (isSingle)
            *SolutionOf(unifier, unknown) = terms.items[0].type;
        return true;
    }
    if (KindOf(solution) == TYPE_INVALID)
        return true;
    Type *core = isSingle ? terms.items[0].type : CoreType(unknown);
    if (core && !Unify(unifier, solution, core, UNIFY_LOOSE))
        return failConstraint(solver, unknown, "");
    return useConstraintMethods(solver, unknown, solution);
}

static int countSolved(Unifier *unifier) {
    int count = 0;
    FOR_EACH (unknown, unifier->unknowns)
        count += *SolutionOf(unifier, unknown) != NULL;
    return count;
}

static bool useConstraints(Solver *solver) {
    int solvedBefore;
    do {
        solvedBefore = countSolved(&solver->unifier);
        FOR_EACH (unknown, solver->unifier.unknowns)
            if (!useConstraint(solver, unknown))
                return false;
    } while (countSolved(&solver->unifier) > solvedBefore);
    return true;
}

// ---- Untyped constants

// useUntypedArguments gives each open unknown the default type of its widest constant.
static bool useUntypedArguments(Solver *solver) {
    Unifier *unifier = &solver->unifier;
    FOR_EACH (equation, solver->equations) {
        Type *arg = equation.arg;
        if (!IsUnknown(unifier, equation.param) || !IsUntyped(arg) || arg->kind == TYPE_UNTYPED_NIL)
            continue;
        Type **widest = SolutionOf(unifier, equation.param);
        if (*widest && !IsUntyped(*widest))
            continue;
        if (*widest && *widest != arg && !(IsNumeric(*widest) && IsNumeric(arg))) {
            return fail(solver, equation.expr,
                        Format("mismatched types %s and %s (cannot infer %s)", FormatType(*widest),
                               FormatType(arg), FormatType(equation.param)));
        }
        if (!*widest || arg->kind > (*widest)->kind)
            *widest = arg;
    }
    FOR_EACH_SLOT (solution, unifier->solutions)
        if (*solution)
            *solution = DefaultType(*solution);
    return true;
}

// ---- Closing the solutions

static bool closeSolution(Unifier *unifier, Type *unknown);

static bool staysOpen(Type *param, void *unifier) {
    return IsUnknown(unifier, param) && !closeSolution(unifier, param);
}

// closeSolution takes the solution away while it works, so one that needs itself stays unsolved.
static bool closeSolution(Unifier *unifier, Type *unknown) {
    Type **slot = SolutionOf(unifier, unknown);
    Type *solution = *slot;
    if (!solution || !MentionsUnknown(unifier, solution))
        return solution != NULL;
    *slot = NULL;
    if (AnyTypeParam(solution, staysOpen, unifier))
        return false;
    Substitution known = knownSoFar(unifier);
    *slot = Substitute(solution, &known);
    return true;
}

static bool failUnsolved(const Solver *solver, const Type *unknown) {
    const Object *object = unknown->param.object;
    return fail(
        solver, NULL,
        Format("cannot infer %s (declared at %s)", object->name, FormatPos(object->span.start)));
}

static bool closeSolutions(Solver *solver) {
    Unifier *unifier = &solver->unifier;
    FOR_EACH (unknown, unifier->unknowns)
        if (!closeSolution(unifier, unknown))
            return failUnsolved(solver, unknown);
    return true;
}

static TypeList solutionsOf(Unifier *unifier, TypeList unknowns) {
    TypeList solutions = {0};
    FOR_EACH (unknown, unknowns)
        APPEND(solutions, *SolutionOf(unifier, unknown));
    return solutions;
}

bool InferTypeArgs(Inference *inference) {
    if (hasInvalidType(inference))
        return false;
    Solver solver = {.inference = inference};
    setUpEquations(&solver);
    if (!useTypedArguments(&solver) || !useConstraints(&solver) || !useUntypedArguments(&solver) ||
        !closeSolutions(&solver))
        return false;
    TypeList own = solver.unifier.unknowns;
    own.count = inference->typeParams.count;
    inference->typeArgs = solutionsOf(&solver.unifier, own);
    FOR_EACH (equation, solver.equations)
        inference->arguments.items[equationAt].typeArgs =
            solutionsOf(&solver.unifier, equation.unknowns);
    return true;
}
