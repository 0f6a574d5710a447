#include "app/program.h"

int main(int argc, char** argv)
{
    return fellwalk::runProgram(argc, argv);
}
