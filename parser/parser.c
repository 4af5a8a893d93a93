// The entry points. Declarations join their file as they are parsed, so after an error that no
// list recovers from, the grammar simply starts again at the next declaration.
#include "parser/grammar.h"

static bool runGrammar(Parser *parser, int startSymbol) {
    parser->startSymbol = startSymbol;
    return GRAMMAR_parse(parser) == 0;
}

File *ParseFile(Source *source, ParseMode mode) {
    NoteActivity("parse", source->base);
    if (!CheckEncoding(source))
        return NULL;
    File *file = NEW(File);
    file->source = source;
    Parser parser = {.file = file, .mode = mode};
    OpenStream(&parser, (Span){source->base, UINT32_MAX});
    bool isDone = runGrammar(&parser, GRAMMAR_START_FILE);
    while (!isDone && file->packageName && SkipToDeclaration(&parser))
        isDone = runGrammar(&parser, GRAMMAR_START_DECLARATIONS);
    CloseLexer(&parser.lexer);
    if (!file->packageName)
        return NULL;
    file->directives = parser.lexer.directives;
    if (mode != PARSE_IMPORTS && CountSyntaxErrors() == parser.earlierErrors)
        AttachDirectives(file);
    return file;
}

Stmt *ParseBody(Decl *func) {
    Span span = func->func.bodySpan;
    if (func->func.body || span.start == span.end)
        return func->func.body;
    Parser parser = {.file = func->file, .mode = PARSE_ALL};
    OpenStream(&parser, span);
    bool isSound =
        runGrammar(&parser, GRAMMAR_START_BODY) && CountSyntaxErrors() == parser.earlierErrors;
    CloseLexer(&parser.lexer);
    RejectStrayDirectives(parser.lexer.directives);
    func->func.body = isSound ? parser.body : NewBlockStmt(span, (StmtList){0});
    return func->func.body;
}
