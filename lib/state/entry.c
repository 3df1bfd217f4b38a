#include "state/entry.h"

#include "base/error.h"

tas_status tas_entry_check_fit(const tas_entry *entry, const tas_layout *layout, size_t count) {
    if (entry->layout->schema != layout->schema) {
        return TAS_ERROR(TAS_ERROR_MISMATCH, "it was saved with other fields or of another kind");
    }
    if (entry->count != count) {
        return TAS_ERROR(TAS_ERROR_MISMATCH, "it was saved with %zu elements, but has room for %zu",
                         entry->count, count);
    }
    return TAS_OK;
}

tas_status tas_entry_load(const tas_entry *entry, const tas_layout *layout, size_t count,
                          void *native) {
    TAS_TRY(tas_entry_check_fit(entry, layout, count));
    tas_layout_unpack(layout, entry->data, count, native);
    return TAS_OK;
}
