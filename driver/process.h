// Child processes. None outlives the compiler.
#ifndef GOSUB_PROCESS_H
#define GOSUB_PROCESS_H

#include "driver/files.h"

#include <sys/types.h>

// NewCapture returns a file in memory, to take a child's output.
int NewCapture(void);
void FillCapture(int capture, Bytes contents);
Bytes FinishCapture(int capture); // and closes it

// ForkChild is fork, with the child's output and errors sent to these files.
pid_t ForkChild(int output, int errors);

// WaitForChild waits for one child, or for any if *child is -1, and returns its wait status.
int WaitForChild(pid_t *child);

// Execute replaces this process by a command, whose first word is looked up in PATH.
_Noreturn void Execute(StringList command);

// ShowStep prints a line for -x.
void ShowStep(const char *format, ...) PRINTF(1, 2);
void ShowCommand(StringList command);

#endif
