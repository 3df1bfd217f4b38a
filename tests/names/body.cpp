// With its first virtual function here, Body is only declared in the other file's debug
// information.
#include "classes.hpp"

game::Body::~Body() = default;
