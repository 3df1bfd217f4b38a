/* The shadow copy: the state's bytes as last accepted, in a region for each block. */
#ifndef TAS_SHADOW_SHADOW_H
#define TAS_SHADOW_SHADOW_H

#include "base/memory.h"
#include "shadow/region.h"

typedef struct tas_shadow {
    tas_memory *memory;
    const tas_kernels *kernels;
    tas_region *regions;
    size_t region_count;
} tas_shadow;

/* Its regions start empty. Releasing a zeroed or released shadow does nothing. */
tas_status tas_shadow_init(tas_shadow *shadow, tas_memory *memory, size_t region_count);
void tas_shadow_release(tas_shadow *shadow);

/* Gives each region room for its live bytes, which any comparison needs. The second call tells how
 * many bytes that would take. */
tas_status tas_shadow_fit(tas_shadow *shadow);
size_t tas_shadow_shortfall(const tas_shadow *shadow);

/* Regions keep their room, so that going back to a larger state allocates nothing. This gives back
 * what lies well beyond `most` bytes in each that resizes. */
void tas_shadow_trim(tas_shadow *shadow, size_t most);

/* The bytes in all the regions, and in those that resize. */
size_t tas_shadow_size(const tas_shadow *shadow);
size_t tas_shadow_resizable_size(const tas_shadow *shadow);

/* Marks the leaves in which a region's live bytes differ. With `accept`, it also takes them over.
 */
void tas_shadow_compare(tas_shadow *shadow, size_t index, bool accept);

/* Makes the live bytes, which are at `live`, equal to the region. It leaves TAS_STALE_LIVE, for the
 * caller to clear if it then writes no more. */
void tas_shadow_copy_out(tas_shadow *shadow, size_t region, uint8_t *live);

#endif
