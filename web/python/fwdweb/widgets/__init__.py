"""One module a widget. The build calls its `render`; the page may call its other functions."""
