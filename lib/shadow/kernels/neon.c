#include "shadow/kernels/sets.h"

#ifdef TAS_KERNELS_NEON

#include "base/bits.h"

#include <arm_neon.h>

static uint8x16_t equal_bytes(const uint8_t *live, const uint8_t *shadow, size_t quarter) {
    return vceqq_u8(vld1q_u8(live + 16 * quarter), vld1q_u8(shadow + 16 * quarter));
}

/* NEON cannot gather a bit from each byte; weighting the bytes and adding pairs does the same. */
static uint64_t unequal_bits(uint8x16_t a, uint8x16_t b, uint8x16_t c, uint8x16_t d) {
    uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201U));
    uint8x16_t front = vpaddq_u8(vbicq_u8(weights, a), vbicq_u8(weights, b));
    uint8x16_t back = vpaddq_u8(vbicq_u8(weights, c), vbicq_u8(weights, d));
    uint8x16_t all = vpaddq_u8(front, back);
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(all, all)), 0);
}

static size_t find_changes(const uint8_t *live, const uint8_t *shadow, uint32_t first, size_t count,
                           tas_lines *found) {
    tas_lines out = *found;
    size_t changed = 0;
    for (size_t line = 0; line < count; line++, live += TAS_LINE_SIZE, shadow += TAS_LINE_SIZE) {
        uint8x16_t a = equal_bytes(live, shadow, 0);
        uint8x16_t b = equal_bytes(live, shadow, 1);
        uint8x16_t c = equal_bytes(live, shadow, 2);
        uint8x16_t d = equal_bytes(live, shadow, 3);
        uint8x16_t all = vandq_u8(vandq_u8(a, b), vandq_u8(c, d));
        if (vminvq_u32(vreinterpretq_u32_u8(all)) != UINT32_MAX) {
            uint64_t mask = unequal_bits(a, b, c, d);
            out.indices[out.count] = first + (uint32_t)line;
            out.masks[out.count++] = mask;
            changed += tas_count_bits(mask);
        }
    }
    *found = out;
    return changed;
}

/* For each byte of the mask, how many bits it has set. */
static uint64_t counts_by_byte(uint64_t mask) {
    return vget_lane_u64(vreinterpret_u64_u8(vcnt_u8(vcreate_u8(mask))), 0);
}

static uint8_t *take_differences(const uint8_t *live, uint8_t *shadow, tas_lines lines,
                                 uint8_t *differences) {
    for (size_t i = 0; i < lines.count; i++) {
        size_t at = (size_t)lines.indices[i] * TAS_LINE_SIZE;
        uint64_t mask = lines.masks[i];
        uint64_t counts = counts_by_byte(mask);
        for (size_t end = at + TAS_LINE_SIZE; at < end; at += 8, mask >>= 8, counts >>= 8) {
            uint8x8_t now = vld1_u8(live + at);
            uint8x8_t difference = vsub_u8(now, vld1_u8(shadow + at));
            vst1_u8(shadow + at, now);
            vst1_u8(differences,
                    vtbl1_u8(difference, vcreate_u8(tas_shuffle_together[mask & 0xFF])));
            differences += counts & 0xFF;
        }
    }
    return differences;
}

static const uint8_t *apply_differences(uint8_t *shadow, tas_lines lines,
                                        const uint8_t *differences, bool subtract) {
    uint8x8_t sign = vdup_n_u8(subtract ? 0xFF : 1);
    for (size_t i = 0; i < lines.count; i++) {
        size_t at = (size_t)lines.indices[i] * TAS_LINE_SIZE;
        uint64_t mask = lines.masks[i];
        uint64_t counts = counts_by_byte(mask);
        for (size_t end = at + TAS_LINE_SIZE; at < end; at += 8, mask >>= 8, counts >>= 8) {
            uint8x8_t spread =
                vtbl1_u8(vld1_u8(differences), vcreate_u8(tas_shuffle_apart[mask & 0xFF]));
            vst1_u8(shadow + at, vmla_u8(vld1_u8(shadow + at), spread, sign));
            differences += counts & 0xFF;
        }
    }
    return differences;
}

const tas_kernels tas_kernels_neon = {"neon", find_changes, take_differences, apply_differences};

#endif
