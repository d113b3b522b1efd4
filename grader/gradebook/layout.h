/* Where things are in each LMS's export of the grades. */
#ifndef GRADEBOOK_LAYOUT_H
#define GRADEBOOK_LAYOUT_H

#include "gradebook/options.h"
#include "gradebook/student.h"
#include "gradebook/table.h"

typedef struct {
    table cells;
    lms system;
    size_t id_column, grade_column;
    double points; /* that the lab is out of */
    bool decimal_comma;
} layout;

/* It is fatal if the sheet is not recognised, or the lab's column or its points are in doubt. */
layout layout_read(const options *wanted);

const char *layout_heading(const layout *sheet); /* of the lab's column; printable */

#endif
