// The commands. Each reads options and returns the exit status.
#ifndef GOSUB_COMMANDS_H
#define GOSUB_COMMANDS_H

#include "driver/options.h"
#include "driver/target.h"

int RunCommand(void);
int BuildCommand(void);
int CheckCommand(void);
int DumpCommand(void);
int ExplainCommand(void);
int TestCommand(void);

// The two halves of run. BuildToRun returns the path of an executable in the cache.
const char *BuildToRun(Target *program);
_Noreturn void ExecuteProgram(const char *path);

// FindCommand ends the process if there is no such command.
const Command *FindCommand(const char *name);
void PrintOverview(FILE *out);
void PrintHelp(const Command *command);

#endif
