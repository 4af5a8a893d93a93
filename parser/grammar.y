/* Go's grammar, as conflict-free LALR(1). It accepts a little more than Go, and the constructors
   in the actions reject the excess. Three ideas keep it free of conflicts:

   - Types are expressions, so a[i] and F[K, V] are one rule. The checker tells them apart.
   - The headers of if, for and switch repeat the expression rules without T{...}.
   - The token stream marks the "[" that opens a type declaration's parameters (stream.c).

   Each list that semicolons separate has an error rule, which resumes at the next item. */

%code requires {
#include "parser/construct.h"
#include "parser/stream.h"
}

%code provides {
/* ReadSymbol is the parser's yylex. */
int ReadSymbol(GRAMMAR_STYPE *value, Span *span, Parser *parser);
TokenSet TokensOfSymbol(int symbol);
}

%code {
#define GRAMMAR_lex ReadSymbol
#define YYMAXDEPTH (4 * MAX_CHAIN_LENGTH)

/* With custom syntax errors, bison has one message left: its stack is full. */
#define GRAMMAR_error(span, parser, message) RefuseNesting(parser, *(span))

#define YYLLOC_DEFAULT(span, symbols, count)                                                       \
    ((span) = (Span){(count) ? YYRHSLOC(symbols, 1).start : YYRHSLOC(symbols, 0).end,              \
                     YYRHSLOC(symbols, count).end})

#define RECOVER(listSpan, itemSpan)                                                                \
    do {                                                                                           \
        if (!SkipItem(parser, (listSpan).start, (itemSpan).start))                                 \
            YYABORT;                                                                               \
        yyclearin;                                                                                 \
        yyerrok;                                                                                   \
    } while (0)
}

%require "3.8"
%expect 0
%define api.pure full
%define api.prefix {GRAMMAR_}
%define api.token.prefix {GRAMMAR_}
%define api.token.raw
%define api.value.type union
%define api.location.type {Span}
%define parse.error custom
%locations
%initial-action { (void)yynerrs; }
%param {Parser *parser}

/* The scanner's tokens, named as in TokenKind. */
%token END 0
%token <Expr *> NAME INT FLOAT IMAGINARY RUNE STRING BAD_LITERAL
%token <Operator> OR_OR "||" AND_AND "&&" COMPARE_OP ADD_OP MUL_OP BAR "|" STAR "*" AMPERSAND "&"
%token <Operator> NOT "!" TILDE "~" ARROW "<-" INC_DEC ASSIGN_OP
%token DEFINE ":=" ASSIGN "=" COMMA "," SEMICOLON ";" COLON ":" DOT "." ELLIPSIS "..."
%token OPEN_PAREN "(" OPEN_BRACKET "[" OPEN_BRACE "{"
%token CLOSE_PAREN ")" CLOSE_BRACKET "]" CLOSE_BRACE "}"
%token BREAK CASE CHAN CONST CONTINUE DEFAULT DEFER ELSE FALLTHROUGH FOR FUNC GO GOTO IF IMPORT
%token INTERFACE MAP PACKAGE RANGE RETURN SELECT STRUCT SWITCH TYPE VAR

/* The token stream's own. */
%token OPEN_TYPE_PARAMS SKIPPED_BODY START_FILE START_DECLARATIONS START_BODY

/* A rule marked SHORTEST yields to a longer reading: T to T[int], func() to func() T. */
%precedence SHORTEST
%precedence "<-"
%left "||"
%left "&&"
%left COMPARE_OP
%left ADD_OP "|"
%left MUL_OP "*" "&"
%precedence "(" "[" "{" "."

%type <DeclList> declaration import_declaration import_specs const_specs var_specs type_specs
%type <Decl *> import_spec const_spec var_spec type_spec function function_head
%type <Expr *> type non_receive_type bare_type type_name qualified_name literal_type
%type <Expr *> channel_or_interface receive_channel function_type signature union term tag
%type <FieldGroupList> type_parameters type_parameter_list parameters parameter_list fields elements
%type <FieldGroup *> parameter field element
%type <Expr *> expression optional_expression unary primary operand literal suffix item item_value
%type <Expr *> header_expression header_unary header_primary braced_items
%type <ExprList> names expressions header_expressions items
%type <Operator> unary_operator
%type <Pos> close_bracket
%type <Stmt *> block statement simple_statement if_statement for_header
%type <Stmt *> header_statement optional_header_statement
%type <StmtList> statements
%type <Header> header
%type <ClauseList> switch_body switch_clauses select_body select_clauses
%type <Clause *> switch_case select_case

%%

start
    : START_FILE package_clause top_declarations
    | START_DECLARATIONS top_declarations
    | START_BODY block                          { parser->body = $2; }
    ;

package_clause
    : PACKAGE NAME ";"                          { parser->file->packageName = $2; }
    ;

/* ---- Declarations */

top_declarations
    : %empty
    | top_declarations top_declaration ";"
    ;

top_declaration
    : import_declaration                        { AddImports(parser->file, @1, $1); }
    | declaration                               { AddDecls(parser->file, $1); }
    | function                                  { APPEND(parser->file->decls, $1); }
    ;

import_declaration
    : IMPORT import_spec                        { $$ = OneDecl($2); }
    | IMPORT "(" import_specs ")"               { $$ = $3; }
    | IMPORT "(" import_specs import_spec ")"   { $$ = AddDecl($3, $4); }
    ;

import_specs
    : %empty                                    { $$ = (DeclList){0}; }
    | import_specs import_spec ";"              { $$ = AddDecl($1, $2); }
    | import_specs error                        { $$ = $1; RECOVER(@1, @2); }
    ;

import_spec
    : STRING                                    { $$ = NewImportDecl(parser->file, @$, NULL, $1); }
    | NAME STRING                               { $$ = NewImportDecl(parser->file, @$, $1, $2); }
    | "." STRING                                { $$ = NewDotImportDecl(parser->file, @$, $2); }
    ;

declaration
    : CONST const_spec                          { $$ = AddConstDecl((DeclList){0}, $2); }
    | CONST "(" const_specs ")"                 { $$ = $3; }
    | CONST "(" const_specs const_spec ")"      { $$ = AddConstDecl($3, $4); }
    | VAR var_spec                              { $$ = OneDecl($2); }
    | VAR "(" var_specs ")"                     { $$ = $3; }
    | VAR "(" var_specs var_spec ")"            { $$ = AddDecl($3, $4); }
    | TYPE type_spec                            { $$ = OneDecl($2); }
    | TYPE "(" type_specs ")"                   { $$ = $3; }
    | TYPE "(" type_specs type_spec ")"         { $$ = AddDecl($3, $4); }
    ;

const_specs
    : %empty                                    { $$ = (DeclList){0}; }
    | const_specs const_spec ";"                { $$ = AddConstDecl($1, $2); }
    | const_specs error                         { $$ = $1; RECOVER(@1, @2); }
    ;

const_spec
    : names                         { $$ = NewValueDecl(parser->file, @$, $1, NULL, NO_EXPRS); }
    | var_spec
    ;

var_specs
    : %empty                                    { $$ = (DeclList){0}; }
    | var_specs var_spec ";"                    { $$ = AddDecl($1, $2); }
    | var_specs error                           { $$ = $1; RECOVER(@1, @2); }
    ;

var_spec
    : names type                    { $$ = NewValueDecl(parser->file, @$, $1, $2, NO_EXPRS); }
    | names type "=" expressions    { $$ = NewValueDecl(parser->file, @$, $1, $2, $4); }
    | names "=" expressions         { $$ = NewValueDecl(parser->file, @$, $1, NULL, $3); }
    ;

type_specs
    : %empty                                    { $$ = (DeclList){0}; }
    | type_specs type_spec ";"                  { $$ = AddDecl($1, $2); }
    | type_specs error                          { $$ = $1; RECOVER(@1, @2); }
    ;

type_spec
    : NAME type                     { $$ = NewTypeDecl(parser->file, @$, $1, NO_FIELDS, $2); }
    | NAME "=" type                 { $$ = NewAliasDecl(parser->file, @$, $1, NO_FIELDS, $3); }
    | NAME OPEN_TYPE_PARAMS type_parameters type
                                    { $$ = NewTypeDecl(parser->file, @$, $1, $3, $4); }
    | NAME OPEN_TYPE_PARAMS type_parameters "=" type
                                    { $$ = NewAliasDecl(parser->file, @$, $1, $3, $5); }
    ;

function
    : function_head
    | function_head block                       { $$ = SetFuncBody($1, @2, $2); }
    | function_head SKIPPED_BODY                { $$ = SetFuncBody($1, @2, NULL); }
    ;

function_head
    : FUNC NAME signature           { $$ = NewFuncDecl(parser->file, @$, $2, NO_FIELDS, $3); }
    | FUNC NAME "[" type_parameters signature
                                    { $$ = NewFuncDecl(parser->file, @$, $2, $4, $5); }
    | FUNC parameters NAME signature
                                    { $$ = NewMethodDecl(parser->file, @$, $2, $3, $4); }
    ;

type_parameters
    : type_parameter_list close_bracket
    ;

type_parameter_list
    : names union                           { $$ = AddField(NO_FIELDS, NewField($1, $2, NULL)); }
    | type_parameter_list "," names union   { $$ = AddField($1, NewField($3, $4, NULL)); }
    ;

names
    : NAME                                      { $$ = OneExpr($1); }
    | names "," NAME                            { $$ = AddExpr($1, $3); }
    ;

/* A list may end in a comma. The value of close_bracket is that comma's position, or 0. */

close_paren
    : ")"
    | "," ")"
    ;

close_bracket
    : "]"                                       { $$ = 0; }
    | "," "]"                                   { $$ = @1.start; }
    ;

close_brace
    : "}"
    | "," "}"
    ;

/* ---- Types */

type
    : non_receive_type
    | receive_channel
    ;

non_receive_type
    : bare_type
    | "(" type ")"                              { $$ = NewParenExpr(@$, $2); }
    ;

bare_type
    : type_name
    | "*" type                                  { $$ = NewUnaryExpr(@$, $1, $2); }
    | literal_type
    | channel_or_interface
    | function_type
    ;

type_name
    : NAME %prec SHORTEST
    | qualified_name %prec SHORTEST
    | NAME "[" expressions close_bracket            { $$ = ApplySuffix($1, NewIndexExpr(@$, $3)); }
    | qualified_name "[" expressions close_bracket  { $$ = ApplySuffix($1, NewIndexExpr(@$, $3)); }
    ;

qualified_name
    : NAME "." NAME                             { $$ = ApplySuffix($1, NewSelectorExpr(@$, $3)); }
    ;

/* An array's length is spelt like type arguments, so `a [N]int` and `T[int]` part after "]". */
literal_type
    : "[" "]" type                              { $$ = NewSliceTypeExpr(@$, $3); }
    | "[" expressions close_bracket type        { $$ = NewArrayTypeExpr(@$, $2, $3, $4); }
    | "[" "..." "]" type                        { $$ = NewArrayTypeExpr(@$, NO_EXPRS, 0, $4); }
    | MAP "[" type "]" type                     { $$ = NewMapTypeExpr(@$, $3, $5); }
    | STRUCT "{" fields "}"                     { $$ = NewStructTypeExpr(@$, $3); }
    | STRUCT "{" fields field "}"               { $$ = NewStructTypeExpr(@$, AddField($3, $4)); }
    ;

channel_or_interface
    : CHAN non_receive_type                     { $$ = NewChanTypeExpr(@$, CHAN_BOTH, $2); }
    | CHAN "<-" type                            { $$ = NewChanTypeExpr(@$, CHAN_SEND, $3); }
    | INTERFACE "{" elements "}"                { $$ = NewInterfaceTypeExpr(@$, $3); }
    | INTERFACE "{" elements element "}"        { $$ = NewInterfaceTypeExpr(@$, AddField($3, $4)); }
    ;

receive_channel
    : "<-" CHAN type                            { $$ = NewChanTypeExpr(@$, CHAN_RECEIVE, $3); }
    ;

function_type
    : FUNC signature                            { $$ = $2; $$->span = @$; }
    ;

signature
    : parameters %prec SHORTEST                 { $$ = NewFuncTypeExpr(@$, $1, NO_FIELDS); }
    | parameters parameters                     { $$ = NewFuncTypeExpr(@$, $1, $2); }
    | parameters bare_type                      { $$ = NewFuncTypeExpr(@$, $1, OneResult($2)); }
    | parameters receive_channel                { $$ = NewFuncTypeExpr(@$, $1, OneResult($2)); }
    ;

parameters
    : "(" ")"                                   { $$ = NO_FIELDS; }
    | "(" parameter_list close_paren            { $$ = GroupParameters($2); }
    ;

parameter_list
    : parameter                                 { $$ = AddField(NO_FIELDS, $1); }
    | parameter_list "," parameter              { $$ = AddField($1, $3); }
    ;

parameter
    : type                                      { $$ = NewField(NO_EXPRS, $1, NULL); }
    | NAME type                                 { $$ = NewField(OneExpr($1), $2, NULL); }
    | "..." type                                { $$ = NewVariadicField(@$, NO_EXPRS, $2); }
    | NAME "..." type                           { $$ = NewVariadicField(@$, OneExpr($1), $3); }
    ;

fields
    : %empty                                    { $$ = NO_FIELDS; }
    | fields field ";"                          { $$ = AddField($1, $2); }
    | fields error                              { $$ = $1; RECOVER(@1, @2); }
    ;

field
    : NAME type tag                 { $$ = NewField(OneExpr($1), $2, $3); }
    | NAME "," names type tag       { $$ = NewField(PrependExpr($1, $3), $4, $5); }
    | type_name tag                 { $$ = NewField(NO_EXPRS, $1, $2); }
    | "*" type_name tag             { $$ = NewEmbeddedPointerField(@1, $2, $3); }
    ;

tag
    : %empty                                    { $$ = NULL; }
    | STRING
    ;

elements
    : %empty                                    { $$ = NO_FIELDS; }
    | elements element ";"                      { $$ = AddField($1, $2); }
    | elements error                            { $$ = $1; RECOVER(@1, @2); }
    ;

element
    : NAME signature                            { $$ = NewField(OneExpr($1), $2, NULL); }
    | union                                     { $$ = NewField(NO_EXPRS, $1, NULL); }
    ;

union
    : term
    | union "|" term                            { $$ = NewBinaryExpr($1, $2, @2, $3); }
    ;

term
    : type
    | "~" type                                  { $$ = NewUnaryExpr(@$, $1, $2); }
    ;

/* ---- Expressions */

expressions
    : expression                                { $$ = OneExpr($1); }
    | expressions "," expression                { $$ = AddExpr($1, $3); }
    ;

optional_expression
    : %empty                                    { $$ = NULL; }
    | expression
    ;

expression
    : unary
    | expression "||" expression                { $$ = NewBinaryExpr($1, $2, @2, $3); }
    | expression "&&" expression                { $$ = NewBinaryExpr($1, $2, @2, $3); }
    | expression COMPARE_OP expression          { $$ = NewBinaryExpr($1, $2, @2, $3); }
    | expression ADD_OP expression              { $$ = NewBinaryExpr($1, $2, @2, $3); }
    | expression "|" expression                 { $$ = NewBinaryExpr($1, $2, @2, $3); }
    | expression MUL_OP expression              { $$ = NewBinaryExpr($1, $2, @2, $3); }
    | expression "*" expression                 { $$ = NewBinaryExpr($1, $2, @2, $3); }
    | expression "&" expression                 { $$ = NewBinaryExpr($1, $2, @2, $3); }
    ;

unary
    : primary
    | unary_operator unary                      { $$ = NewUnaryExpr(@$, $1, $2); }
    ;

unary_operator
    : ADD_OP
    | "*"
    | "&"
    | "!"
    | "~"
    | "<-"
    ;

primary
    : operand
    | primary suffix                            { $$ = ApplySuffix($1, $2); }
    | primary braced_items                      { $$ = SetCompositeType($2, $1); }
    ;

operand
    : NAME
    | literal
    | "(" expression ")"                        { $$ = NewParenExpr(@$, $2); }
    | function_type %prec SHORTEST
    | function_type block                       { $$ = NewFuncExpr(@$, $1, $2); }
    | literal_type %prec SHORTEST
    | literal_type braced_items                 { $$ = SetCompositeType($2, $1); }
    | channel_or_interface
    ;

literal
    : INT
    | FLOAT
    | IMAGINARY
    | RUNE
    | STRING
    | BAD_LITERAL
    ;

suffix
    : "." NAME                                  { $$ = NewSelectorExpr(@$, $2); }
    | "." "(" type ")"                          { $$ = NewAssertExpr(@$, $3); }
    | "." "(" TYPE ")"                          { $$ = NewAssertExpr(@$, NULL); }
    | "[" expressions close_bracket             { $$ = NewIndexExpr(@$, $2); }
    | "[" optional_expression ":" optional_expression "]"
                                                { $$ = NewSliceExpr(@$, $2, $4); }
    | "[" optional_expression ":" optional_expression ":" optional_expression "]"
                                                { $$ = NewFullSliceExpr(@$, $2, $4, @5, $6); }
    | "(" ")"                                   { $$ = NewCallExpr(@$, NO_EXPRS, false); }
    | "(" expressions close_paren               { $$ = NewCallExpr(@$, $2, false); }
    | "(" expressions "..." close_paren         { $$ = NewCallExpr(@$, $2, true); }
    ;

braced_items
    : "{" "}"                                   { $$ = NewCompositeExpr(@$, NO_EXPRS); }
    | "{" items close_brace                     { $$ = NewCompositeExpr(@$, $2); }
    ;

items
    : item                                      { $$ = OneExpr($1); }
    | items "," item                            { $$ = AddExpr($1, $3); }
    ;

item
    : item_value
    | item_value ":" item_value                 { $$ = NewKeyValueExpr(@$, $1, $3); }
    ;

item_value
    : expression
    | braced_items
    ;

/* ---- Statements */

block
    : "{" statements "}"                        { $$ = NewBlockStmt(@$, $2); }
    | "{" statements statement "}"              { $$ = NewBlockStmt(@$, AddStmt($2, $3)); }
    ;

statements
    : %empty                                    { $$ = (StmtList){0}; }
    | statements ";"
    | statements statement ";"                  { $$ = AddStmt($1, $2); }
    | statements error                          { $$ = $1; RECOVER(@1, @2); }
    ;

statement
    : simple_statement
    | declaration                               { $$ = NewDeclStmt(@$, $1); }
    | block
    | NAME ":"                                  { $$ = NewLabeledStmt(@$, $1, NULL); }
    | NAME ":" statement                        { $$ = NewLabeledStmt(@$, $1, $3); }
    | GO expression                             { $$ = NewCallStmt(@$, STMT_GO, $2); }
    | DEFER expression                          { $$ = NewCallStmt(@$, STMT_DEFER, $2); }
    | RETURN                                    { $$ = NewReturnStmt(@$, NO_EXPRS); }
    | RETURN expressions                        { $$ = NewReturnStmt(@$, $2); }
    | BREAK                                     { $$ = NewBranchStmt(@$, STMT_BREAK, NULL); }
    | BREAK NAME                                { $$ = NewBranchStmt(@$, STMT_BREAK, $2); }
    | CONTINUE                                  { $$ = NewBranchStmt(@$, STMT_CONTINUE, NULL); }
    | CONTINUE NAME                             { $$ = NewBranchStmt(@$, STMT_CONTINUE, $2); }
    | GOTO NAME                                 { $$ = NewBranchStmt(@$, STMT_GOTO, $2); }
    | FALLTHROUGH                               { $$ = NewBranchStmt(@$, STMT_FALLTHROUGH, NULL); }
    | if_statement
    | FOR for_header block                      { $$ = SetLoopBody($2, @$, $3); }
    | SWITCH header switch_body                 { $$ = NewSwitchStmt(@$, $2, $3); }
    | SELECT select_body                        { $$ = NewSelectStmt(@$, $2); }
    ;

simple_statement
    : expression                                { $$ = NewExprStmt($1); }
    | expressions "=" expressions               { $$ = NewAssignStmt(STMT_ASSIGN, $1, @2, $3); }
    | expressions ":=" expressions              { $$ = NewAssignStmt(STMT_DEFINE, $1, @2, $3); }
    | expression ASSIGN_OP expression           { $$ = NewOpAssignStmt($1, $2, @2, $3); }
    | expression INC_DEC                        { $$ = NewIncDecStmt($1, $2, @2); }
    | expression "<-" expression                { $$ = NewSendStmt(@$, $1, $3); }
    ;

if_statement
    : IF header block                           { $$ = NewIfStmt(@$, $2, $3, NULL); }
    | IF header block ELSE if_statement         { $$ = NewIfStmt(@$, $2, $3, $5); }
    | IF header block ELSE block                { $$ = NewIfStmt(@$, $2, $3, $5); }
    ;

switch_body
    : "{" switch_clauses "}"                    { $$ = $2; }
    | "{" switch_clauses switch_case statements statement "}"
                                                { $$ = AddClause($2, $3, AddStmt($4, $5)); }
    ;

switch_clauses
    : %empty                                    { $$ = (ClauseList){0}; }
    | switch_clauses switch_case statements     { $$ = AddClause($1, $2, $3); }
    ;

switch_case
    : CASE expressions ":"                      { $$ = NewSwitchClause(@$, $2); }
    | DEFAULT ":"                               { $$ = NewDefaultClause(@$); }
    ;

select_body
    : "{" select_clauses "}"                    { $$ = $2; }
    | "{" select_clauses select_case statements statement "}"
                                                { $$ = AddClause($2, $3, AddStmt($4, $5)); }
    ;

select_clauses
    : %empty                                    { $$ = (ClauseList){0}; }
    | select_clauses select_case statements     { $$ = AddClause($1, $2, $3); }
    ;

select_case
    : CASE simple_statement ":"                 { $$ = NewSelectClause(@$, $2); }
    | DEFAULT ":"                               { $$ = NewDefaultClause(@$); }
    ;

/* ---- Headers, where "{" after a name starts the body and not a composite literal */

header
    : optional_header_statement                 { $$ = (Header){.subject = $1}; }
    | optional_header_statement ";" optional_header_statement
                                                { $$ = (Header){$1, $3, @2}; }
    ;

for_header
    : optional_header_statement                 { $$ = NewForStmt(NULL, $1, NULL); }
    | optional_header_statement ";" optional_header_statement ";" optional_header_statement
                                                { $$ = NewForStmt($1, $3, $5); }
    | RANGE header_expression                   { $$ = NewRangeStmt(NO_EXPRS, false, $2); }
    | header_expressions "=" RANGE header_expression    { $$ = NewRangeStmt($1, false, $4); }
    | header_expressions ":=" RANGE header_expression   { $$ = NewRangeStmt($1, true, $4); }
    ;

optional_header_statement
    : %empty                                    { $$ = NULL; }
    | header_statement
    ;

header_statement
    : header_expression                             { $$ = NewExprStmt($1); }
    | header_expressions "=" header_expressions     { $$ = NewAssignStmt(STMT_ASSIGN, $1, @2, $3); }
    | header_expressions ":=" header_expressions    { $$ = NewAssignStmt(STMT_DEFINE, $1, @2, $3); }
    | header_expression ASSIGN_OP header_expression { $$ = NewOpAssignStmt($1, $2, @2, $3); }
    | header_expression INC_DEC                     { $$ = NewIncDecStmt($1, $2, @2); }
    | header_expression "<-" header_expression      { $$ = NewSendStmt(@$, $1, $3); }
    ;

header_expressions
    : header_expression                                 { $$ = OneExpr($1); }
    | header_expressions "," header_expression          { $$ = AddExpr($1, $3); }
    ;

header_expression
    : header_unary
    | header_expression "||" header_expression          { $$ = NewBinaryExpr($1, $2, @2, $3); }
    | header_expression "&&" header_expression          { $$ = NewBinaryExpr($1, $2, @2, $3); }
    | header_expression COMPARE_OP header_expression    { $$ = NewBinaryExpr($1, $2, @2, $3); }
    | header_expression ADD_OP header_expression        { $$ = NewBinaryExpr($1, $2, @2, $3); }
    | header_expression "|" header_expression           { $$ = NewBinaryExpr($1, $2, @2, $3); }
    | header_expression MUL_OP header_expression        { $$ = NewBinaryExpr($1, $2, @2, $3); }
    | header_expression "*" header_expression           { $$ = NewBinaryExpr($1, $2, @2, $3); }
    | header_expression "&" header_expression           { $$ = NewBinaryExpr($1, $2, @2, $3); }
    ;

header_unary
    : header_primary
    | unary_operator header_unary                       { $$ = NewUnaryExpr(@$, $1, $2); }
    ;

header_primary
    : operand
    | header_primary suffix                             { $$ = ApplySuffix($1, $2); }
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
    yysymbol_kind_t symbols[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
    TokenSet expected = 0;
    for (int i = 0; i < count; i++)
        expected |= TokensOfSymbol(symbols[i]);
    ReportUnexpected(parser, expected);
    return 0;
}
