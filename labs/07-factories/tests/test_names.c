/* Step 1: the default thread factory. */
#include "07-factories/tests/naming.h"

TEST(the_first_thread_is_pool_1_thread_1, .points = 3, .rule = "FAC-4", .hint = "names",
     .claim = "Both numbers count from 1, whatever the factory's memory held before") {
    ex_thread_names names;
    memset(&names, 0x5A, sizeof names);
    const ex_thread_factory factory = ex_default_thread_factory(&names);
    check_next_name(factory, "pool-1-thread-1");
    check_next_name(factory, "pool-1-thread-2");
}

TEST(each_factory_counts_its_own_threads, .points = 3, .rule = "FAC-4", .hint = "names",
     .claim = "N counts the factories of the process, and M the threads of one factory") {
    ex_thread_names names[2];
    const ex_thread_factory first = ex_default_thread_factory(&names[0]);
    check_next_name(first, "pool-1-thread-1");
    const ex_thread_factory second = ex_default_thread_factory(&names[1]);
    check_next_name(second, "pool-2-thread-1");
    check_next_name(first, "pool-1-thread-2");
    check_next_name(second, "pool-2-thread-2");
}

static void ignore_failure(void *context, int failure) {
    (void)context;
    (void)failure;
}

TEST(naming_a_thread_leaves_its_other_options_alone, .points = 2, .rule = "FAC-4", .hint = "names",
     .claim = "The default factory changes the name and nothing else") {
    ex_thread_names names;
    const ex_thread_factory factory = ex_default_thread_factory(&names);
    check_next_name(factory, "pool-1-thread-1");
    ex_thread_options options = {.stack_size = 65536, .on_failure = {ignore_failure, &names}};
    check_status(factory.configure(factory.context, &options), EX_OK, "the factory's answer");
    check_equal((int64_t)options.stack_size, 65536, "the stack size");
    check(options.on_failure.handle == ignore_failure && options.on_failure.context == &names,
          "the pool's failure handler was overwritten");
}

static ex_thread_factory shared_factory;

static void take_a_name(void *options) {
    *(ex_thread_options *)options = next_options(shared_factory);
}

TEST(threads_named_at_once_get_different_numbers, .points = 3, .rule = "FAC-4", .hint = "names",
     .claim = "Two workers that are added at the same moment get different names") {
    ex_thread_names names;
    ex_thread_options mine;
    ex_thread_options theirs;
    shared_factory = ex_default_thread_factory(&names);
    actor *const rival = spawn("rival", take_a_name, &theirs);
    take_a_name(&mine);
    join(rival);
    check_both_names(mine.name, theirs.name, "pool-1-thread-1", "pool-1-thread-2");
}

static void name_a_new_pool(void *options) {
    ex_thread_names names;
    *(ex_thread_options *)options = next_options(ex_default_thread_factory(&names));
}

TEST(pools_made_at_once_get_different_numbers, .points = 3, .rule = "FAC-4", .hint = "names",
     .claim = "Two pools that are made at the same moment get different numbers") {
    ex_thread_options mine;
    ex_thread_options theirs;
    actor *const rival = spawn("rival", name_a_new_pool, &theirs);
    name_a_new_pool(&mine);
    join(rival);
    check_both_names(mine.name, theirs.name, "pool-1-thread-1", "pool-2-thread-1");
}
