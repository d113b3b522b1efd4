/* Step 1, harder: long names and real workers. */
#include <stdio.h>

#include "07-factories/tests/naming.h"
#include "07-factories/tests/serving.h"

TEST(large_numbers_are_written_in_full, .points = 2, .rule = "FAC-4", .hint = "names",
     .long_run = true, .claim = "Both numbers are decimal, and neither wraps or is cut short") {
    ex_thread_names names;
    for (int32_t pool = 1; pool < 66000; pool++)
        ex_default_thread_factory(&names);
    const ex_thread_factory factory = ex_default_thread_factory(&names);
    for (int32_t thread = 1; thread <= 300; thread++) {
        char expected[EX_THREAD_NAME_SIZE];
        (void)snprintf(expected, sizeof expected, "pool-66000-thread-%d", thread);
        check_next_name(factory, expected);
    }
    atomic_fetch_add(&names.threads_named, 2000000000); /* as if that many more had been named */
    check_next_name(factory, "pool-66000-thread-2000000301");
}

TEST(a_replacement_worker_has_a_new_name, .points = 2, .rule = "FAC-4", .hint = "names",
     .claim = "A pool's workers carry the factory's names, and no name is used twice") {
    static probe failing = {.failure = 7};
    static probe next;
    ex_pool *const pool = new_small_pool();
    hand_to_pool(pool, &failing);
    settle();
    hand_to_pool(pool, &next);
    ex_pool_close(pool);
    check_text(probe_thread(&failing), "pool-1-thread-1", "the first worker's name");
    check_text(probe_thread(&next), "pool-1-thread-2", "its replacement's name");
}
