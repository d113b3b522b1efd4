#include "dice.h"

/* SplitMix64, by Steele, Lea and Flood. */
static uint64_t next(dice *luck) {
    uint64_t mixed = luck->state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 31;
}

uint32_t roll(dice *luck, uint32_t sides) {
    return (uint32_t)(next(luck) % sides);
}

bool one_in(dice *luck, uint32_t sides) {
    return roll(luck, sides) == 0;
}

dice split(dice *luck) {
    return (dice){next(luck)};
}
