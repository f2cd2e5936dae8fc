"""The JSON protocol: the only layer that reads or writes documents.

A value becomes JSON in two steps. First `converter` turns it into plain dicts and lists, and then
`codec` turns those into text. Reading begins with `json_text`, and `archives` takes its steps for
each log of a file. Each field of the model declares its own range, its length and the version that
brought it. So a new field needs no change here: it is left out at its default, and it raises the
version stamp of any document in which it is written. One reader takes every version. Writing
refuses whatever reading would refuse. `shortcuts` makes a log's text faster.
"""
