/* What tells a state's own snapshots from all others. A state's address cannot, since a later state
 * may get the same one; this lives for as long as the state or any of its snapshots does. */
#ifndef TAS_STATE_IDENTITY_H
#define TAS_STATE_IDENTITY_H

#include "base/memory.h"

typedef struct tas_identity tas_identity;

tas_status tas_identity_create(const tas_allocator *allocator, tas_identity **out);

/* Its holders may be on different threads. Releasing null does nothing. */
tas_identity *tas_identity_share(tas_identity *identity);
void tas_identity_release(tas_identity *identity);

#endif
