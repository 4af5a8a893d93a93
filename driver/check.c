// gosub check.
#include "driver/commands.h"

#include "driver/target.h"

int CheckCommand(void) {
    Package *package = LoadOneTarget(options.words)->package;
    SetHomePackage(package);
    CheckPackage(package);
    ExitOnErrors();
    return 0;
}
