/* The lent tickets form a pairing heap: a tree in which no task leaves after its parent, so the
 * root leaves last. Two trees join in one step, and the work of ordering is put off until a parent
 * goes and its children must be joined. */
#include "support/heap_index.h"

#include <stdlib.h>

/* The `arrival` of a lent ticket. No task's own gets so far. */
#define LENT UINT64_MAX

typedef struct ex_loan {
    ex_heap_ticket ticket; /* first, so a pointer to one is a pointer to the other */
    int64_t key;
    uint64_t arrival;
    struct ex_loan *child;
    struct ex_loan *sibling, **link; /* `link` points at this loan. A root uses neither */
} loan;

static loan *loan_of(const ex_heap_entry *entry) {
    return entry->ticket != NULL && entry->ticket->arrival == LENT ? (loan *)entry->ticket : NULL;
}

/* ---- The tree ---- */

static void attach(loan **link, loan *tree) {
    *link = tree;
    if (tree != NULL)
        tree->link = link;
}

static loan *join(loan *one, loan *other) {
    if (one == NULL || other == NULL)
        return one != NULL ? one : other;
    const bool is_later =
        one->key != other->key ? one->key > other->key : one->arrival > other->arrival;
    loan *const parent = is_later ? one : other;
    loan *const child = is_later ? other : one;
    attach(&child->sibling, parent->child);
    attach(&parent->child, child);
    return parent;
}

/* In pairs from the first, and then the pairs from the last. That keeps later calls short. */
static loan *join_children(const loan *parent) {
    loan *pairs = NULL;
    for (loan *next = parent->child; next != NULL;) {
        loan *const first = next;
        loan *const second = first->sibling;
        next = second != NULL ? second->sibling : NULL;
        loan *const pair = join(first, second);
        pair->sibling = pairs;
        pairs = pair;
    }
    loan *root = NULL;
    while (pairs != NULL) {
        loan *const pair = pairs;
        pairs = pair->sibling;
        root = join(root, pair);
    }
    return root;
}

/* ---- The index ---- */

static bool lend_ticket(ex_heap *heap, size_t position) {
    ex_heap_entry *const entry = &heap->entries[position];
    loan *const lent = malloc(sizeof *lent);
    if (lent == NULL)
        return false;
    *lent = (loan){.ticket = {position, LENT}, .key = entry->task.key, .arrival = entry->arrival};
    entry->ticket = &lent->ticket;
    heap->index.last = join(heap->index.last, lent);
    heap->index.loans++;
    return true;
}

static void end_loan(ex_heap_index *index, loan *lent) {
    if (lent == index->last)
        index->last = NULL;
    else
        attach(lent->link, lent->sibling);
    index->last = join(index->last, join_children(lent));
    index->loans--;
    free(lent);
}

static void take_tickets_back(ex_heap *heap) {
    for (ex_heap_entry *entry = heap->entries; heap->index.loans > 0; entry++) {
        loan *const lent = loan_of(entry);
        if (lent != NULL) {
            entry->ticket = NULL;
            heap->index.loans--;
            free(lent);
        }
    }
    heap->index.last = NULL;
}

void ex_heap_index_stop(ex_heap *heap) {
    ex_id_index_stop(&heap->index.by_id);
    take_tickets_back(heap);
}

void ex_heap_index_add(ex_heap *heap, size_t position) {
    const ex_heap_entry *const entry = &heap->entries[position];
    const bool has_ticket = entry->ticket != NULL || lend_ticket(heap, position);
    if (has_ticket)
        ex_id_index_add(&heap->index.by_id, entry->task.id, entry->ticket);
    if (!has_ticket || !ex_heap_index_is_on(heap))
        ex_heap_index_stop(heap);
}

void ex_heap_index_forget(ex_heap *heap, ex_heap_entry *entry) {
    loan *const lent = loan_of(entry);
    entry->ticket = NULL;
    if (lent != NULL)
        end_loan(&heap->index, lent);
    ex_id_index_forget(&heap->index.by_id, entry->task.id);
    if (!ex_heap_index_is_on(heap))
        take_tickets_back(heap);
}

static bool answer(ex_heap *heap, bool is_known, const ex_heap_ticket *ticket,
                   ex_heap_entry **found) {
    if (is_known)
        *found = ticket != NULL ? &heap->entries[ticket->position] : NULL;
    else
        ex_id_index_count_search(&heap->index.by_id, heap->count);
    return is_known;
}

bool ex_heap_index_find_id(ex_heap *heap, ex_task_id id, ex_heap_entry **found) {
    void *ticket = NULL;
    const bool is_known = ex_id_index_find(&heap->index.by_id, id, &ticket);
    return answer(heap, is_known, ticket, found);
}

bool ex_heap_index_find_last(ex_heap *heap, ex_heap_entry **found) {
    return answer(heap, heap->index.loans == heap->count, (ex_heap_ticket *)heap->index.last,
                  found);
}
