/* See carrier.h. A carrier's memory holds, from low to high: a stack for signal handlers, a guard
 * that catches overflow, its stack, and the thread-local data that the C library puts on top. */
#include "scheduler/carrier.h"

#include <errno.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

#include "scheduler/fiber.h"
#include "scheduler/region.h"
#include "scheduler/thread_locals.h"

SIM_WRAPS(pthread_create);

enum {
    SIGNAL_STACK_BYTES = 64 * 1024,
    GUARD_BYTES = 192 * 1024,
    STACK_BYTES = SIM_CARRIER_BYTES - SIGNAL_STACK_BYTES - GUARD_BYTES,
    TOP_BYTES = 64 * 1024,   /* ample for what the C library puts there */
    PARKING_BYTES = 8 * 1024 /* left to the parked thread, above the fiber's stack */
};

typedef enum {
    GO_ON,
    START,
    PARK
} order;

typedef struct {
    pthread_t handle;
    long kernel_id;
    sem_t baton;
    jmp_buf base;
    order next;
    void (*entry)(void);
    sim_fiber fiber;
    char *fiber_stack;
    sim_thread_locals locals;
} carrier;

uintptr_t sim_carrier_memory;
static char *memory;
static carrier *carriers[SIM_MAX_THREADS];
static carrier host; /* the caller of sim_run */
static bool on_fibers;

static void take_baton(carrier *self) {
    const int saved = errno;
    while (sem_wait(&self->baton) != 0)
        continue;
    errno = saved;
    if (self->next != GO_ON)
        _longjmp(self->base, 1);
}

static void pass_baton(carrier *from, carrier *to) {
    sem_post(&to->baton);
    take_baton(from);
}

/* Memcheck takes fresh pages for data, and reads them all at each leak check, unless it is told
 * that they are the unused part of a stack. It follows the stack pointer from then on. */
static void open_stack(char *start, size_t size, size_t in_use) {
    sim_open_pages(start, size);
    (void)VALGRIND_MAKE_MEM_NOACCESS(start, size - in_use);
}

static void use_signal_stack(char *start) {
    open_stack(start, SIGNAL_STACK_BYTES, 0);
    if (sigaltstack(&(stack_t){.ss_sp = start, .ss_size = SIGNAL_STACK_BYTES}, NULL) != 0)
        sim_die("set a signal stack");
}

static _Noreturn void obey(carrier *self) {
    const order given = self->next;
    self->next = GO_ON;
    if (given == START)
        self->entry();
    for (;;)
        pass_baton(self, &host);
}

/* What a new carrier is told, and how it says that it is ready. */
typedef struct {
    uint32_t id;
    sem_t ready;
} birth;

static void *carry(void *arg) {
    birth *born = arg;
    carrier self = {.handle = pthread_self(), .kernel_id = syscall(SYS_gettid)};
    sem_init(&self.baton, 0, 0);
    self.fiber.thread_pointer = sim_thread_pointer();
    self.fiber_stack = (char *)__builtin_frame_address(0) - sizeof self - PARKING_BYTES;
    sim_find_thread_locals(&self.locals);
    use_signal_stack(memory + (size_t)born->id * SIM_CARRIER_BYTES);
    carriers[born->id] = &self;
    if (_setjmp(self.base) == 0) {
        sem_post(&born->ready);
        take_baton(&self);
    }
    obey(&self);
}

static void create_carrier(uint32_t id) {
    char *stack = memory + (size_t)(id + 1) * SIM_CARRIER_BYTES - STACK_BYTES;
    open_stack(stack, STACK_BYTES, TOP_BYTES);
    birth born = {.id = id};
    sem_init(&born.ready, 0, 0);
    pthread_attr_t attributes;
    pthread_t handle;
    pthread_attr_init(&attributes);
    if (pthread_attr_setstack(&attributes, stack, STACK_BYTES) != 0 ||
        __real_pthread_create(&handle, &attributes, carry, &born) != 0)
        sim_die("start a thread");
    pthread_attr_destroy(&attributes);
    while (sem_wait(&born.ready) != 0)
        continue;
}

/* A child of fork has none of its parent's threads. */
static void forget_carriers(void) {
    memset((void *)carriers, 0, sizeof carriers);
}

static void set_up_host(void) {
    if (memory == NULL) {
        memory = sim_reserve((size_t)SIM_MAX_THREADS * SIM_CARRIER_BYTES);
        sim_carrier_memory = (uintptr_t)memory;
        use_signal_stack(sim_reserve(SIGNAL_STACK_BYTES));
        pthread_atfork(NULL, NULL, forget_carriers);
    }
    sem_init(&host.baton, 0, 0);
    host.kernel_id = syscall(SYS_gettid);
    host.fiber.thread_pointer = sim_thread_pointer();
}

void sim_carrier_prepare(uint32_t id, void (*entry)(void)) {
    if (carriers[0] == NULL)
        set_up_host();
    if (carriers[id] == NULL)
        create_carrier(id);
    carrier *chosen = carriers[id];
    sim_reset_thread_locals(&chosen->locals);
    on_fibers = sim_now.options.backend == SIM_FIBERS;
    if (on_fibers) {
        sim_fiber_prepare(&chosen->fiber, chosen->fiber_stack, entry);
    } else {
        chosen->entry = entry;
        chosen->next = START;
    }
}

static void switch_carrier(carrier *from, carrier *to) {
    if (on_fibers)
        sim_fiber_switch(&from->fiber, &to->fiber);
    else
        pass_baton(from, to);
}

void sim_carrier_switch(uint32_t from, uint32_t to) {
    switch_carrier(carriers[from], carriers[to]);
}

pthread_t sim_carrier_handle(uint32_t id) {
    return carriers[id]->handle;
}

void sim_carriers_run(void) {
    switch_carrier(&host, carriers[0]);
    for (uint32_t id = 0; !on_fibers && id < sim_now.thread_count; id++) {
        carriers[id]->next = PARK;
        pass_baton(&host, carriers[id]);
    }
}

void sim_carriers_stop(uint32_t from) {
    switch_carrier(carriers[from], &host);
    __builtin_unreachable();
}

bool sim_carrier_claims(int signal) {
    const sim_thread *current = sim_now.current;
    if (current == NULL)
        return false;
    const long running = on_fibers ? host.kernel_id : carriers[current->id]->kernel_id;
    if (running == syscall(SYS_gettid))
        return true;
    syscall(SYS_tgkill, getpid(), running, signal);
    return false;
}
