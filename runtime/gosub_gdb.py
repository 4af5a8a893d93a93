"""Teaches gdb to print the strings, slices, maps and interfaces of a program built by gosub -g.

    gdb -x "$(gosub env GOSUBLIB)/gosub_gdb.py" ./program

Types are recognised by the names that codegen/debugtype.c gives them. The layouts are those of
runtime/map.h and runtime/layout.h.
"""

from collections.abc import Iterator

import gdb  # type: ignore[import]

Children = Iterator[tuple[str, object]]

BUCKET_SLOTS = 8
EMPTY_SLOT = 0
MAP_SAME_SIZE_GROWTH = 1 << 1
DESCRIPTOR_FLAGS_OFFSET = 20
DESCRIPTOR_NAME_OFFSET = 40
ITAB_TYPE_OFFSET = 8
TYPE_FLAG_DIRECT_INTERFACE = 1 << 5


def read_bytes(address: int, count: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, count))


def read_number(address: int, size: int) -> int:
    return int.from_bytes(read_bytes(address, size), "little")


def member_names(record: gdb.Type) -> list[str]:
    return [field.name for field in record.fields()]


def element(first: gdb.Value, index: int) -> gdb.Value:
    """Indexes through a pointer, which gdb refuses to do for a type of size zero."""
    return (first + index if first.type.target().sizeof else first).dereference()


class StringPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self.value = value

    def display_hint(self) -> str:
        return "string"

    def to_string(self) -> object:
        length = int(self.value["len"])
        return self.value["str"].lazy_string(encoding="utf-8", length=length) if length else ""


class SlicePrinter:
    def __init__(self, value: gdb.Value) -> None:
        self.value = value

    def display_hint(self) -> str:
        return "array"

    def to_string(self) -> str:
        name = self.value.type.name
        if not int(self.value["array"]):
            return f"{name} nil"
        return f"{name} len {int(self.value['len'])}, cap {int(self.value['cap'])}"

    def children(self) -> Children:
        for index in range(int(self.value["len"])):
            yield f"[{index}]", element(self.value["array"], index)


class MapPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self.value = value
        self.name = value.type.strip_typedefs().target().name

    def display_hint(self) -> str:
        return "map"

    def to_string(self) -> str:
        if not int(self.value):
            return f"{self.name} nil"
        return f"{self.name} len {int(self.value['count'])}"

    def homes(self) -> Iterator[gdb.Value]:
        """Gives the first bucket of each chain that is in use, during a growth too."""
        header = self.value.dereference()
        count = 1 << int(header["B"])
        old_count = count if int(header["flags"]) & MAP_SAME_SIZE_GROWTH else count // 2
        is_growing = bool(int(header["oldbuckets"]))
        for index in range(count):
            if not is_growing or index % old_count < int(header["nevacuate"]):
                yield header["buckets"] + index
            elif index < old_count:
                yield header["oldbuckets"] + index

    @staticmethod
    def slot(bucket: gdb.Value, name: str, index: int) -> gdb.Value:
        if name not in member_names(bucket.type):
            return bucket[name + "Pointers"][index].dereference()
        return element(bucket[name].address.cast(bucket[name].type.target().pointer()), index)

    def children(self) -> Children:
        if not int(self.value) or not int(self.value["count"]):
            return
        for pointer in self.homes():
            while int(pointer):
                bucket = pointer.dereference()
                for index in range(BUCKET_SLOTS):
                    if int(bucket["tophash"][index]) != EMPTY_SLOT:
                        yield "key", self.slot(bucket, "key", index)
                        yield "elem", self.slot(bucket, "elem", index)
                pointer = bucket["overflow"].cast(pointer.type)


def type_name(descriptor: int) -> str:
    """Reads a flag byte, a length in groups of 7 bits, and the text."""
    at = read_number(descriptor + DESCRIPTOR_NAME_OFFSET, 4) + 1
    length = shift = 0
    while True:
        group = read_number(at, 1)
        length |= (group & 0x7F) << shift
        at, shift = at + 1, shift + 7
        if group < 0x80:
            return read_bytes(at, length).decode(errors="replace")


def find_type(name: str) -> gdb.Type:
    if name.startswith("*"):
        return find_type(name[1:]).pointer()
    symbol = gdb.lookup_static_symbol(name, gdb.SYMBOL_STRUCT_DOMAIN)
    symbol = symbol or gdb.lookup_global_symbol(name, gdb.SYMBOL_STRUCT_DOMAIN)
    return symbol.type if symbol else gdb.lookup_type(name)


class InterfacePrinter:
    def __init__(self, value: gdb.Value) -> None:
        self.value = value

    def descriptor(self) -> int:
        if "_type" in member_names(self.value.type.strip_typedefs()):
            return int(self.value["_type"])
        itab = int(self.value["tab"])
        return itab and read_number(itab + ITAB_TYPE_OFFSET, 8)

    def to_string(self) -> str:
        descriptor, data = self.descriptor(), self.value["data"]
        if not descriptor:
            return "nil"
        name = type_name(descriptor)
        try:
            held = find_type(name)
        except gdb.error:  # no variable has this type, so nothing describes it
            return f"({name}) data {int(data):#x}"
        if read_number(descriptor + DESCRIPTOR_FLAGS_OFFSET, 1) & TYPE_FLAG_DIRECT_INTERFACE:
            value = gdb.Value(int(data).to_bytes(8, "little"), held)
        else:
            value = data.cast(held.pointer()).dereference()
        return f"({name}) {value}"


def choose_printer(value: gdb.Value) -> object:
    shape = value.type.strip_typedefs()
    if shape.code == gdb.TYPE_CODE_PTR and (shape.target().name or "").startswith("map["):
        is_header = shape.target().code == gdb.TYPE_CODE_STRUCT
        return MapPrinter(value) if is_header else None
    if shape.code != gdb.TYPE_CODE_STRUCT or not shape.name:
        return None
    if shape.name == "string":
        return StringPrinter(value)
    if shape.name.startswith("[]"):
        return SlicePrinter(value)
    if shape.name.startswith("interface {"):
        return InterfacePrinter(value)
    return None


gdb.pretty_printers.append(choose_printer)
# The runtime interrupts its own threads with this signal.
gdb.execute("handle SIGURG nostop noprint pass", to_string=True)
# Stepping stays in Go code.
for pattern in ("runtime/*.[chS]", "runtime/inline/*.c"):
    gdb.execute(f"skip -gfile {pattern}", to_string=True)
