//! Decides whether a function's body does nothing but compute with the fields of its parameters.
//!
//! Only then may the core interleave it with its neighbours unasked: a signature does not show a
//! `println!`, a static or a call to a library. Whatever is not on the lists here counts as an effect. The
//! core adds the other half of the proof, which is that those fields are numbers, so that their operators
//! and methods are not the user's.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{
    Attribute, Block, Expr, ExprMethodCall, FnArg, Pat, Path, ReturnType, Signature, Stmt, UnOp,
};

use crate::parse::name_and_arguments;

/// Methods and associated functions of numbers and vectors.
const MATH: &str = "abs acos angle_to asin atan atan2 cbrt ceil clamp clamp_length clamp_length_max \
    clamp_length_min copysign cos cross distance distance_squared div_euclid dot exp extend floor fract \
    from_angle hypot is_finite is_nan length length_squared lerp ln max max_element min min_element \
    move_towards mul_add new normalize normalize_or_zero perp perp_dot pow powf powi recip reflect \
    rem_euclid rotate round saturating_add saturating_mul saturating_sub signum sin sin_cos splat sqrt tan \
    to_angle to_degrees to_radians trunc truncate wrapping_add wrapping_mul wrapping_sub";

const NUMBER_TYPES: &str =
    "f32 f64 i32 u32 Vec2 Vec3 Vec3A Vec4 IVec2 IVec3 UVec2 UVec3 DVec2 DVec3";

const CONSTRUCTORS: &str = "vec2 vec3 vec4 ivec2 ivec3 uvec2 uvec3";

/// Methods of an `Option` parameter that give nothing of the user's back.
const OPTION_METHODS: &str = "is_none is_none_or is_some is_some_and map_or";

fn is_in(list: &str, name: &syn::Ident) -> bool {
    list.split(' ').any(|listed| name == listed)
}

/// Attributes that add no code to a function.
const INERT_ATTRIBUTES: &str = "allow cfg deny doc expect inline warn";

/// If the function is arithmetic, this gives the constants and statics that it names. Whether those are
/// numbers is for the compiler to say.
pub fn arithmetic(
    attributes: &[Attribute],
    signature: &Signature,
    body: &Block,
) -> Option<Vec<Path>> {
    let is_inert =
        |it: &Attribute| it.path().get_ident().is_some_and(|name| is_in(INERT_ATTRIBUTES, name));
    if !attributes.iter().all(is_inert) || has_attribute(signature.inputs.to_token_stream()) {
        return None;
    }
    let mut names = Names::default();
    for input in &signature.inputs {
        let FnArg::Typed(input) = input else { return None };
        let kind = match name_and_arguments(&input.ty) {
            Some((name, _)) if name == "f32" => Kind::Number,
            Some((name, _)) if name == "Option" => Kind::Optional,
            _ => Kind::Whole,
        };
        if !names.bind(&input.pat, kind) {
            return None;
        }
    }
    let computes = matches!(signature.output, ReturnType::Default) && names.block(body);
    (computes && !has_attribute(body.to_token_stream())).then_some(names.constants)
}

/// A `#[cfg]` could remove a binding, and so change what a name means.
fn has_attribute(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Punct(punct) => punct.as_char() == '#',
        TokenTree::Group(group) => has_attribute(group.stream()),
        _ => false,
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A number, a vector, or a tuple or array of those.
    Number,
    /// A reference to one of the user's types. Only its fields may be used.
    Whole,
    /// An `Option` of such a reference.
    Optional,
}

#[derive(Default)]
struct Names {
    /// The variables that are in scope, the innermost last.
    variables: Vec<(syn::Ident, Kind)>,
    constants: Vec<Path>,
}

impl Names {
    fn kind_of(&self, expression: &Expr) -> Option<Kind> {
        let Expr::Path(path) = expression else { return None };
        let name = path.path.get_ident()?;
        self.variables.iter().rfind(|(bound, _)| bound == name).map(|&(_, kind)| kind)
    }

    /// Forgets the names that `check` binds.
    fn scope(&mut self, check: impl FnOnce(&mut Names) -> bool) -> bool {
        let len = self.variables.len();
        let passed = check(self);
        self.variables.truncate(len);
        passed
    }

    /// Binds the names in a pattern that takes a value of this kind apart.
    fn bind(&mut self, pattern: &Pat, kind: Kind) -> bool {
        match (pattern, kind) {
            (Pat::Wild(_), _) | (Pat::Lit(_) | Pat::Range(_), Kind::Number) => true,
            (Pat::Ident(name), Kind::Optional) if name.ident == "None" => true,
            (Pat::Ident(name), _) if name.subpat.is_none() => {
                self.variables.push((name.ident.clone(), kind));
                true
            }
            (Pat::Type(typed), _) => self.bind(&typed.pat, kind),
            (Pat::Tuple(tuple), Kind::Number) => tuple.elems.iter().all(|it| self.bind(it, kind)),
            (Pat::TupleStruct(some), Kind::Optional) => {
                some.elems.iter().all(|it| self.bind(it, Kind::Whole))
            }
            _ => false,
        }
    }

    /// Checks a value, and binds the pattern that takes it apart.
    fn destructure(&mut self, pattern: &Pat, value: &Expr) -> bool {
        match self.kind_of(value) {
            Some(kind) => self.bind(pattern, kind),
            None => self.number(value) && self.bind(pattern, Kind::Number),
        }
    }

    fn block(&mut self, block: &Block) -> bool {
        self.scope(|names| block.stmts.iter().all(|statement| names.statement(statement)))
    }

    fn statement(&mut self, statement: &Stmt) -> bool {
        match statement {
            Stmt::Expr(expression, _) => self.number(expression),
            Stmt::Local(local) => local.init.as_ref().is_some_and(|init| {
                init.diverge.iter().all(|(_, otherwise)| self.number(otherwise))
                    && self.destructure(&local.pat, &init.expr)
            }),
            Stmt::Item(_) | Stmt::Macro(_) => false,
        }
    }

    fn numbers<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expr>) -> bool {
        expressions.into_iter().all(|expression| self.number(expression))
    }

    /// Whether an expression has no effect but on numbers, and gives a number or nothing.
    fn number(&mut self, expression: &Expr) -> bool {
        match expression {
            Expr::Lit(_) | Expr::Continue(_) => true,
            Expr::Path(path) => match self.kind_of(expression) {
                Some(kind) => kind == Kind::Number,
                None => path.qself.is_none() && self.constant(&path.path),
            },
            Expr::Field(it) => self.kind_of(&it.base) == Some(Kind::Whole) || self.number(&it.base),
            Expr::MethodCall(call) => self.method_call(call),
            Expr::Call(call) => is_math_function(&call.func) && self.numbers(&call.args),
            Expr::Assign(it) => self.numbers([&*it.left, &*it.right]),
            Expr::Binary(it) => self.numbers([&*it.left, &*it.right]),
            Expr::Index(it) => self.numbers([&*it.expr, &*it.index]),
            Expr::Unary(it) => {
                matches!(it.op, UnOp::Neg(_) | UnOp::Not(_)) && self.number(&it.expr)
            }
            Expr::Cast(it) => self.number(&it.expr),
            Expr::Paren(it) => self.number(&it.expr),
            Expr::Group(it) => self.number(&it.expr),
            Expr::Tuple(it) => self.numbers(&it.elems),
            Expr::Array(it) => self.numbers(&it.elems),
            Expr::Range(it) => self.numbers(it.start.iter().chain(&it.end).map(|end| &**end)),
            Expr::Return(it) => self.numbers(it.expr.as_deref()),
            Expr::Break(it) => self.numbers(it.expr.as_deref()),
            Expr::Block(it) => self.block(&it.block),
            Expr::Let(it) => self.destructure(&it.pat, &it.expr),
            Expr::If(it) => {
                self.scope(|names| names.number(&it.cond) && names.block(&it.then_branch))
                    && it.else_branch.iter().all(|(_, otherwise)| self.number(otherwise))
            }
            Expr::Match(it) => it.arms.iter().all(|arm| {
                self.scope(|names| names.destructure(&arm.pat, &it.expr) && names.number(&arm.body))
            }),
            Expr::ForLoop(it) => {
                self.number(&it.expr)
                    && self
                        .scope(|names| names.bind(&it.pat, Kind::Number) && names.block(&it.body))
            }
            Expr::While(it) => self.scope(|names| names.number(&it.cond) && names.block(&it.body)),
            _ => false,
        }
    }

    fn method_call(&mut self, call: &ExprMethodCall) -> bool {
        if self.kind_of(&call.receiver) != Some(Kind::Optional) {
            return is_in(MATH, &call.method)
                && self.number(&call.receiver)
                && self.numbers(&call.args);
        }
        is_in(OPTION_METHODS, &call.method)
            && call.args.iter().all(|argument| match argument {
                Expr::Closure(closure) => self.scope(|names| {
                    closure.inputs.iter().all(|input| names.bind(input, Kind::Whole))
                        && names.number(&closure.body)
                }),
                _ => self.number(argument),
            })
    }

    fn constant(&mut self, path: &Path) -> bool {
        let names: Vec<_> = path.segments.iter().map(|segment| &segment.ident).collect();
        let Some((last, modules)) = names.split_last() else { return false };
        if last.to_string().chars().any(char::is_lowercase) {
            return false;
        }
        match modules {
            [] => self.constants.push(path.clone()),
            // The compiler is not asked about a longer path, since that may need its context for a type.
            [.., ty] if is_in(NUMBER_TYPES, ty) => {}
            [.., ty, module] if is_in(NUMBER_TYPES, ty) && *module == "consts" => {}
            _ => return false,
        }
        true
    }
}

fn is_math_function(function: &Expr) -> bool {
    let Expr::Path(path) = function else { return false };
    let names: Vec<_> = path.path.segments.iter().map(|segment| &segment.ident).collect();
    match names[..] {
        [name] => is_in(CONSTRUCTORS, name),
        [ty, name] => is_in(NUMBER_TYPES, ty) && is_in(MATH, name),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    fn judge(body: &str) -> bool {
        let function = format!("fn f(a: &mut A, b: &B, c: Option<&C>, dt: f32) {{ {body} }}");
        let function: syn::ItemFn = syn::parse_str(&function).unwrap();
        super::arithmetic(&[], &function.sig, &function.block).is_some()
    }

    #[test]
    fn computing_with_fields_is_arithmetic() {
        for body in [
            "a.0 += b.0 * dt;",
            "let speed = b.0.length().min(MAX_SPEED); a.0 = vec2(speed, -1.0) + Vec2::splat(dt);",
            "a.0 += c.map_or(0.25, |c| c.0) * dt;",
            "if let Some(boost) = c && boost.0 > 1.0 { a.0.x *= boost.0 } else { return }",
            "a.0 = match c { Some(boost) => boost.0, None => 0.0 };",
            "for step in 0..3 { a.0[step] = step as f32; }",
        ] {
            assert!(judge(body), "{body}");
        }
    }

    #[test]
    fn whatever_could_run_other_code_is_not() {
        for body in [
            "println!(\"{}\", a.0);",
            "a.0 = { assert!(dt > 0.0); 1.0 };",
            "COUNT.fetch_add(1, Relaxed);",
            "unsafe { TOTAL += a.0 }",
            "b.0.set(1);",
            "draw_circle(a.0, b.0, 1.0, RED);",
            "a.0 = Thing::new(1.0).0;",
            "a.0 = b.length();",
            "*a += *b;",
            "a.0 = dice::NEXT + 1.0;",
            "#[cfg(any())] let b = 1.0; a.0 = b.length();",
            "let whole = b; a.0 = whole.length();",
            "if let Some(boost) = c { a.0 = boost.max(1.0) }",
            "a.0 = c.map_or(0.0, log);",
            "a.0 = match b.0 { x if log(x) => 1.0, _ => 0.0 };",
            "{ let b = 1.0; } a.0 = b.length();",
        ] {
            assert!(!judge(body), "{body}");
        }
    }
}
