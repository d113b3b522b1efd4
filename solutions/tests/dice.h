/* Seeded dice. The same seed gives the same numbers everywhere. */
#ifndef TESTS_DICE_H
#define TESTS_DICE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} dice;

/* Returns a number from 0 to sides - 1. */
uint32_t roll(dice *luck, uint32_t sides);
bool one_in(dice *luck, uint32_t sides);

/* Returns dice for another thread. */
dice split(dice *luck);

#endif
