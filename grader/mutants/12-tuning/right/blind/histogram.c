/* Model-written from the handout alone, with no sight of the solutions or the hidden tests. */
#include <executor/internal/histogram.h>

#include <stddef.h>

static size_t bucket_of(uint64_t ns) {
    return ns < 32 ? ns : EX_BUCKETS_PER_DOUBLING + bucket_of(ns / 2);
}

static uint64_t top_of(size_t bucket) {
    return bucket < 32 ? bucket : 2 * top_of(bucket - EX_BUCKETS_PER_DOUBLING) + 1;
}

void ex_histogram_add(ex_histogram *histogram, ex_duration value) {
    histogram->buckets[bucket_of((uint64_t)value.ns)]++;
    histogram->count++;
    if (value.ns > histogram->max.ns)
        histogram->max = value;
}

ex_duration ex_histogram_percentile(const ex_histogram *histogram, uint32_t percent) {
    const uint64_t n = histogram->count, rank = n / 100 * percent + (n % 100 * percent + 99) / 100;
    size_t bucket = 0;
    for (uint64_t seen = histogram->buckets[0]; seen < rank;)
        seen += histogram->buckets[++bucket];
    const int64_t top = (int64_t)top_of(bucket);
    return top < histogram->max.ns ? (ex_duration){top} : histogram->max;
}
