#include "shadow/kernels/sets.h"

#ifdef TAS_KERNELS_NEON

#include "base/bits.h"

#include <arm_neon.h>

static uint8x16_t equal_bytes(const uint8_t *live, const uint8_t *shadow, size_t quarter) {
    return vceqq_u8(vld1q_u8(live + 16 * quarter), vld1q_u8(shadow + 16 * quarter));
}

/* NEON cannot gather a bit from each byte; weighting the bytes and adding pairs does the same. */
static uint64_t unequal_bits(const uint8_t *live, const uint8_t *shadow) {
    uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201U));
    uint8x16_t front = vpaddq_u8(vbicq_u8(weights, equal_bytes(live, shadow, 0)),
                                 vbicq_u8(weights, equal_bytes(live, shadow, 1)));
    uint8x16_t back = vpaddq_u8(vbicq_u8(weights, equal_bytes(live, shadow, 2)),
                                vbicq_u8(weights, equal_bytes(live, shadow, 3)));
    uint8x16_t all = vpaddq_u8(front, back);
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(all, all)), 0);
}

static uint64_t find(const uint8_t *live, const uint8_t *shadow, size_t count) {
    uint64_t dirty = 0;
    for (size_t line = 0; line < count; line++, live += TAS_LINE_SIZE, shadow += TAS_LINE_SIZE) {
        uint8x16_t front = vandq_u8(equal_bytes(live, shadow, 0), equal_bytes(live, shadow, 1));
        uint8x16_t back = vandq_u8(equal_bytes(live, shadow, 2), equal_bytes(live, shadow, 3));
        uint32_t least = vminvq_u32(vreinterpretq_u32_u8(vandq_u8(front, back)));
        dirty |= (uint64_t)(least != UINT32_MAX) << line;
    }
    return dirty;
}

/* For each byte of the mask, how many bits it has set. */
static uint64_t counts_by_byte(uint64_t mask) {
    return vget_lane_u64(vreinterpret_u64_u8(vcnt_u8(vcreate_u8(mask))), 0);
}

static uint8_t *take(const tas_batch *batch, bool accept, uint8_t *out) {
    for (uint64_t dirty = batch->dirty; dirty; dirty &= dirty - 1) {
        size_t line = tas_lowest_bit(dirty);
        const uint8_t *live = batch->live + line * TAS_LINE_SIZE;
        uint8_t *shadow = batch->shadow + line * TAS_LINE_SIZE;
        uint64_t mask = unequal_bits(live, shadow);
        uint64_t counts = counts_by_byte(mask);
        out = tas_record_put(out, batch->first + (uint32_t)line, mask);
        for (size_t at = 0; at < TAS_LINE_SIZE; at += 8, mask >>= 8, counts >>= 8) {
            uint8x8_t difference = vsub_u8(vld1_u8(live + at), vld1_u8(shadow + at));
            vst1_u8(out, vtbl1_u8(difference, vcreate_u8(tas_shuffle_together[mask & 0xFF])));
            out += counts & 0xFF;
        }
        if (accept) {
            memcpy(shadow, live, TAS_LINE_SIZE);
        }
    }
    return out;
}

static void apply(const uint8_t *in, const uint8_t *end, bool subtract, tas_window to) {
    uint8x8_t sign = vdup_n_u8(subtract ? 0xFF : 1);
    for (tas_record record; in < end;) {
        in = tas_record_get(in, &record);
        uint8_t *line = tas_line_to_write(to, record.line);
        uint64_t mask = record.mask;
        uint64_t counts = counts_by_byte(mask);
        for (size_t at = 0; at < TAS_LINE_SIZE; at += 8, mask >>= 8, counts >>= 8) {
            uint8x8_t spread = vtbl1_u8(vld1_u8(in), vcreate_u8(tas_shuffle_apart[mask & 0xFF]));
            vst1_u8(line + at, vmla_u8(vld1_u8(line + at), spread, sign));
            in += counts & 0xFF;
        }
    }
}

const tas_kernels tas_kernels_neon = {"neon", find, take, apply};

#endif
