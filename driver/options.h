// The command line, parsed.
#ifndef GOSUB_OPTIONS_H
#define GOSUB_OPTIONS_H

#include "driver/files.h"

// One bit each, so that a flag can name the commands that take it.
typedef enum {
    COMMAND_RUN = 1 << 0,
    COMMAND_BUILD = 1 << 1,
    COMMAND_CHECK = 1 << 2,
    COMMAND_DUMP = 1 << 3,
    COMMAND_TEST = 1 << 4,
    COMMAND_ENV = 1 << 5,
    COMMAND_CLEAN = 1 << 6,
    COMMAND_VERSION = 1 << 7,
    COMMAND_HELP = 1 << 8,
    COMMAND_EXPLAIN = 1 << 9,
} CommandKind;

typedef struct {
    const char *name;
    CommandKind kind;
    int (*run)(void); // returns the exit status
    const char *usage, *summary, *details, *examples;
} Command;

typedef struct {
    const Command *command;
    StringList words;            // what is not a flag: the targets, after dump's stage
    StringList programArguments; // for the program that run or test starts
    bool wantsHelp;

    // What is loaded
    StringList tags;
    const char *moduleMode; // -mod, or NULL

    // What is generated
    bool unoptimized, describeVariables, strip, trimPaths;
    bool smallFrames, smoothGrowth, trace;
    const char *cpu;            // "baseline", "native", or NULL for the default
    StringList stringOverrides; // -X importpath.name=value

    // What is written and shown
    const char *output;
    bool compileOnly, allErrors, verbose, showCommands;
    int jobs;
    const char *onlyFunc, *afterPass, *onlyKinds;
    bool json;
} Options;

extern Options options;

// ParseOptions fills in options from what follows the command's name.
void ParseOptions(const Command *command, StringList arguments);
void PrintFlags(const Command *command);

bool IsGoFileName(const char *name); // ends in .go or .go-subset
bool IsTestFileName(const char *name);

// FindSimilar returns the choice that word is most likely a slip for, or NULL.
const char *FindSimilar(const char *word, StringList choices);

// FailUnknown ends the process over a word that is none of the choices, and lists them.
_Noreturn void FailUnknown(const char *noun, const char *word, StringList choices);

// RequireChoice calls FailUnknown unless word is NULL or one of the choices.
void RequireChoice(const char *noun, const char *word, StringList choices);

#endif
