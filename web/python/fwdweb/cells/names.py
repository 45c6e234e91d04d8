"""Which of a page's names a cell reads and which it sets, from its source alone."""

import ast
import re
from functools import lru_cache

ANYTHING = "*"  # stands for names that the source does not show
LOOKS_AT_ALL_NAMES = {"globals", "locals", "vars", "dir", "eval", "exec"}
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Names(ast.NodeVisitor):
    """Walks statements in the order in which they run. In doubt, a name counts as read and set."""

    def __init__(self) -> None:
        self.reads: set[str] = set()  # values that may come from an earlier cell
        self.variables: set[str] = set()  # names that it assigns or defines
        self.sets: set[str] = set()  # those, its imports, and what it changes in place
        self._own: set[str] = set()  # surely assigned by this point

    def _assign(self, name: str) -> None:
        self.variables.add(name)
        self.sets.add(name)
        self._own.add(name)

    def _read(self, name: str) -> None:
        if name not in self._own:
            self.reads.add(ANYTHING if name in LOOKS_AT_ALL_NAMES else name)

    def _share(self, state: str) -> None:
        """State outside the namespace: a file, or the global random generator."""
        self.reads.add(state)
        self.sets.add(state)

    def _change(self, node: ast.expr) -> None:
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            self.sets.add(node.id)

    def visit_Name(self, node: ast.Name) -> None:
        if not isinstance(node.ctx, ast.Store):
            self._read(node.id)
        if not isinstance(node.ctx, ast.Load):
            self._assign(node.id)

    def visit_alias(self, node: ast.alias) -> None:
        name = (node.asname or node.name).partition(".")[0]
        self.sets.add(name)
        if name == "random":
            self._share("<random>")

    def visit_Global(self, node: ast.Global) -> None:
        for name in node.names:
            self._share(name)

    def visit_Constant(self, node: ast.Constant) -> None:
        if isinstance(node.value, str) and re.fullmatch(r"[\w/-]+\.[a-z]+", node.value):
            self._share(f"<file {node.value}>")

    def visit_Expr(self, node: ast.Expr) -> None:
        # A call that changes a module's settings, such as np.set_printoptions(...).
        function = getattr(node.value, "func", None)
        if isinstance(function, ast.Attribute) and re.search("set|seed|filter", function.attr):
            self._change(function)
        self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> None:
        if getattr(node.value, "attr", None) == "random" and node.attr != "default_rng":
            self._share("<random>")
        self.visit_Subscript(node)

    def visit_Subscript(self, node: ast.Attribute | ast.Subscript) -> None:
        if not isinstance(node.ctx, ast.Load):
            self._change(node)
        self.generic_visit(node)

    def generic_visit(self, node: ast.AST) -> None:
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, Function | Comprehension | ast.ClassDef):
            self._visit_scope(node, children)
            return
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            self._read(node.target.id)
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr | ast.comprehension):
            children.reverse()  # the value is computed before the target is set
        if isinstance(node, ast.For):
            children[:2] = node.iter, node.target
        before = set(self._own)
        for child in children:
            if isinstance(node, ast.If) and child in node.orelse[:1]:
                self._own = set(before)
            self.visit(child)
        if isinstance(node, ast.If | ast.For | ast.While | ast.Try | ast.Match):
            self._own = before  # its body may not have run

    def _visit_scope(self, node: ast.AST, children: list[ast.AST]) -> None:
        inner = Names()
        for child in children:
            inner.visit(child)
        local = inner.variables if isinstance(node, Comprehension) else set()
        if isinstance(node, Function):
            self.visit(node.args)  # default values are read outside the function
            local = {child.arg for child in ast.walk(node.args) if isinstance(child, ast.arg)}
        for name in inner.reads - local:
            self._read(name)
        self.sets |= (inner.sets & inner.reads) - local
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            self._assign(node.name)


@lru_cache(maxsize=256)
def names_in(source: str) -> Names:
    """The names of one cell. Code that does not parse sets what its lines start with."""
    names = Names()
    try:
        names.visit(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError):
        starts = re.findall(r"(?m)^\s*(?:(?:def|class) +(\w+)|([\w, ]+)=)", source)
        names.sets = names.variables = set(re.findall(r"\w+", " ".join(map("".join, starts))))
        imports = " ".join(re.findall(r"(?m)^[ \t]*(?:import|from) .*", source))
        names.sets = names.sets | set(re.findall(r"\w+|\*", imports))
    return names
