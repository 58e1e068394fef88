use proc_macro2::{Delimiter, TokenTree};
use quote::ToTokens;

/// Tokens as an author would write them, for a message.
pub(crate) fn spelled(tokens: impl ToTokens) -> String {
    let spell = |token| match token {
        TokenTree::Group(group) => {
            let inside = spelled(group.stream());
            match group.delimiter() {
                Delimiter::Parenthesis => format!("({inside})"),
                Delimiter::Bracket => format!("[{inside}]"),
                Delimiter::Brace => format!("{{{inside}}}"),
                Delimiter::None => inside,
            }
        }
        other => other.to_string(),
    };
    tokens.into_token_stream().into_iter().map(spell).collect()
}
