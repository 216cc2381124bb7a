// clients/python/sluice/generated.py: a method for each op that works over HTTP.
#include <string.h>

#include "protocol/wire.h"
#include "tools/generate/generate.h"

#define LINE_COLUMNS 100
#define BODY_INDENT 8

static const char preamble[] =
    "# Generated from the tables in the source by: " REGENERATE_COMMAND "\n"
    "\n"
    "from __future__ import annotations\n"
    "\n"
    "from abc import ABC, abstractmethod\n"
    "from typing import Any, Generic, Literal, Mapping, Sequence, TypeVar, Union\n"
    "\n"
    "from numpy.typing import NDArray\n"
    "\n"
    "Result = TypeVar(\"Result\")\n"
    "Numbers = Union[Sequence[float], NDArray[Any]]\n"
    "\n"
    "\n"
    "class Commands(ABC, Generic[Result]):\n"
    "    \"\"\"An argument that is None is left out, and has the server's default.\"\"\"\n"
    "\n"
    "    @abstractmethod\n"
    "    def send(self, command: Mapping[str, Any]) -> Result:\n"
    "        \"\"\"Takes one command, as a map with an `op`.\"\"\"\n"
    "\n"
    "    def _send_given(self, command: Mapping[str, Any]) -> Result:\n"
    "        return self.send({key: value for key, value in command.items() if value is not "
    "None})\n";

static void print_type(const schema_value *value, byte_buffer *out) {
    switch (value->type) {
    case VALUE_BOOL:
        byte_buffer_print(out, "bool");
        break;
    case VALUE_INTEGER:
        byte_buffer_print(out, "int");
        break;
    case VALUE_NUMBER:
        byte_buffer_print(out, "float");
        break;
    case VALUE_NAME:
    case VALUE_TEXT:
        byte_buffer_print(out, "str");
        break;
    case VALUE_CHOICE:
    case VALUE_EITHER:
        byte_buffer_print(out, "Literal[\n");
        for (size_t i = 0; value->choices[i]; i++)
            byte_buffer_print(out, "            \"%s\",\n", value->choices[i]);
        byte_buffer_print(out, "        ]%s", value->record ? " | Mapping[str, Any]" : "");
        break;
    case VALUE_ID:
        byte_buffer_print(out, "float | str");
        break;
    case VALUE_TUPLE:
    case VALUE_VECTOR:
    case VALUE_TURN:
        byte_buffer_print(out, "%sNumbers",
                          value->type == VALUE_TURN || value->takes_number ? "float | " : "");
        break;
    case VALUE_LIST:
        byte_buffer_print(out, "Sequence[");
        print_type(value->item, out);
        byte_buffer_print(out, "] | NDArray[Any]");
        break;
    case VALUE_RECORD:
    case VALUE_MAP:
        byte_buffer_print(out, "Mapping[str, Any]");
        break;
    }
}

// The method is the op, and an answer over HTTP needs no id.
static bool is_argument(const schema_row *row) {
    return strcmp(row->name, "op") != 0 && strcmp(row->name, "id") != 0;
}

static void print_parameter(const schema_row *row, byte_buffer *out) {
    byte_buffer_print(out, "        %s: ", row->name);
    print_type(row->value, out);
    byte_buffer_print(out, "%s,\n", row->is_required ? "" : " | None = None");
}

// The required arguments may be given by position. Where there is none, the op's first may.
static void print_parameters(const schema *op, byte_buffer *out) {
    const schema_row *row;
    size_t positional_count = 0;
    for (size_t i = 0; (row = schema_row_at(op, i)); i++) {
        if (is_argument(row) && row->is_required) {
            print_parameter(row, out);
            positional_count++;
        }
    }
    bool has_star = false;
    for (size_t i = 0; (row = schema_row_at(op, i)); i++) {
        if (!is_argument(row) || row->is_required)
            continue;
        if (!has_star && (positional_count++ > 0 || strcmp(row->name, "key") == 0)) {
            byte_buffer_print(out, "        *,\n");
            has_star = true;
        }
        print_parameter(row, out);
    }
}

// Prints a paragraph of a docstring, whose later lines hang under the first.
static void print_wrapped(const char *text, int hang, byte_buffer *out) {
    int column = BODY_INDENT - 1;
    byte_buffer_print(out, "%*s", column, "");
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column + 1 + length > LINE_COLUMNS) {
            column = BODY_INDENT + hang - 1;
            byte_buffer_print(out, "\n%*s", column, "");
        }
        byte_buffer_print(out, " %.*s", length, text);
        column += 1 + length;
        text += length;
        text += strspn(text, " ");
    }
    byte_buffer_print(out, "\n");
}

static void print_argument_help(const schema_row *row, byte_buffer *out) {
    byte_buffer line = {0};
    byte_buffer_print(&line, "%s: %s", row->name, row->help);
    if (schema_unit(row->value))
        byte_buffer_print(&line, " In %s.", schema_unit(row->value));
    json_t *preset = schema_preset(row);
    if (preset) {
        byte_buffer_print(&line, " Default: ");
        wire_write(WIRE_JSON, preset, &line);
        byte_buffer_print(&line, ".");
    }
    json_decref(preset);
    print_wrapped(line.data, 4, out);
    byte_buffer_clear(&line);
}

static void print_docstring(const schema *op, byte_buffer *out) {
    byte_buffer_print(out, "        \"\"\"\n");
    print_wrapped(op->help, 0, out);
    byte_buffer_print(out, "\n");
    const schema_row *row;
    for (size_t i = 0; (row = schema_row_at(op, i)); i++) {
        if (is_argument(row))
            print_argument_help(row, out);
    }
    byte_buffer_print(out, "        \"\"\"\n");
}

static void print_method(const char *name, const schema *op, byte_buffer *out) {
    byte_buffer_print(out, "\n    def %s(\n        self,\n", name);
    print_parameters(op, out);
    byte_buffer_print(out, "    ) -> Result:\n");
    print_docstring(op, out);
    byte_buffer_print(out, "        return self._send_given({\n            \"op\": \"%s\",\n",
                      name);
    const schema_row *row;
    for (size_t i = 0; (row = schema_row_at(op, i)); i++) {
        if (is_argument(row))
            byte_buffer_print(out, "            \"%s\": %s,\n", row->name, row->name);
    }
    byte_buffer_print(out, "        })\n");
}

void write_python(byte_buffer *out) {
    byte_buffer_print(out, "%s", preamble);
    for (int op = 0; op < OP_COUNT; op++) {
        if (op != OP_SUBSCRIBE && op != OP_ACK)
            print_method(command_names[op], &command_types[op].arguments, out);
    }
}
