"""The JSON protocol: the only layer that reads or writes documents.

A value becomes JSON in two steps. First `data` turns it into plain dicts and lists, and then
`codec` turns those into text; reading takes the same steps backwards, and `archives` takes them for
each log of a file. The first step is the work of cattrs, which walks the fields of the model's
classes with our hooks: `unstructure` has those for writing, and `structure` and `scalars` have
those for reading. No hook lists a class's fields. Each field declares its own range, its length
and the version that brought it, and `shapes` holds the few facts about JSON that are not about
one field. So a new field needs no change here: it is left out at its default, it raises the
version stamp of any document in which it is written, and a document with an older stamp may not
hold it. Reading stops at the first fault, which gains one step of its JSON path from each value
around it. Writing refuses whatever reading would refuse.

`shortcuts` makes reading faster, and `converters` lends all of this to a user's own converter.
"""
