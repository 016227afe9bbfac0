/** What a grammar's node is read as. A node without a role is its only part, or a group of its parts. */
export type Role =
  | ('string' | 'interpolation' | 'number' | 'regex' | 'name' | 'list' | 'pair')
  | ('member' | 'index' | 'call' | 'arguments' | 'macro' | 'assert' | 'binary' | 'unary')
  | ('declaration' | 'assignment' | 'branch' | 'switch' | 'arm' | 'labels' | 'guard' | 'loop')
  | ('function' | 'class' | 'import' | 'return' | 'throw' | 'ignored');

/** The types of node that have each role, with spaces between them. */
type Roles = Partial<Record<Role, string>>;

const SHARED: Roles = {
  string: 'string string_literal raw_string_literal character_literal',
  interpolation: 'interpolation',
  number: 'integer float integer_literal',
  regex: 'regex',
  list: 'array tuple_expression array_pattern tuple_pattern list_pattern',
  pair: 'pair',
  index: 'subscript_expression index_expression',
  call: 'call call_expression object_creation_expression annotation attribute',
  arguments: 'arguments argument_list',
  assert: 'assert_statement',
  binary: 'binary_expression or_pattern range_expression range_pattern',
  unary: 'unary_expression update_expression',
  declaration: 'variable_declarator',
  assignment: 'assignment assignment_expression augmented_assignment_expression',
  branch: 'if_statement if_expression ternary_expression conditional_expression',
  switch: 'switch_statement switch_expression match_expression',
  loop: 'for_statement foreach_statement while_statement do_statement',
  function: 'function_declaration function_definition method_declaration constructor_declaration lambda',
  class: 'class class_declaration',
  import: 'import_statement import_declaration',
  return: 'return_statement return_expression',
  throw: 'throw_statement throw_expression',
  ignored: 'type_arguments type_parameters modifiers visibility_modifier break_statement empty_statement',
};

const JAVASCRIPT: Roles = {
  string: 'template_string',
  interpolation: 'template_substitution',
  number: 'number',
  list: 'object',
  member: 'member_expression',
  call: 'new_expression',
  declaration: 'public_field_definition',
  arm: 'switch_case switch_default',
  loop: 'for_in_statement',
  function: 'function_expression arrow_function method_definition generator_function_declaration',
  ignored: 'predefined_type accessibility_modifier interface_declaration type_alias_declaration',
};

const PYTHON: Roles = {
  list: 'list tuple set dictionary expression_list pattern_list',
  pair: 'keyword_argument',
  index: 'subscript',
  binary: 'binary_operator boolean_operator comparison_operator union_pattern',
  unary: 'unary_operator not_operator',
  assignment: 'augmented_assignment named_expression',
  branch: 'elif_clause',
  switch: 'match_statement',
  arm: 'case_clause',
  guard: 'if_clause',
  loop: 'list_comprehension generator_expression',
  class: 'class_definition',
  import: 'import_from_statement',
  throw: 'raise_statement',
  ignored: 'global_statement nonlocal_statement pass_statement',
};

const GO: Roles = {
  string: 'interpreted_string_literal rune_literal',
  number: 'int_literal float_literal',
  list: 'literal_value',
  pair: 'keyed_element',
  member: 'selector_expression',
  unary: 'inc_statement dec_statement',
  declaration: 'const_spec var_spec short_var_declaration',
  assignment: 'assignment_statement',
  switch: 'expression_switch_statement',
  arm: 'expression_case default_case',
  function: 'func_literal',
  ignored: 'package_clause type_declaration',
};

const RUST: Roles = {
  string: 'char_literal',
  list: 'array_expression slice_pattern field_initializer_list',
  pair: 'field_initializer',
  member: 'field_expression scoped_identifier',
  call: 'struct_expression',
  macro: 'macro_invocation',
  binary: 'let_condition let_chain',
  unary: 'negative_literal',
  declaration: 'const_item static_item let_declaration',
  assignment: 'compound_assignment_expr',
  arm: 'match_arm',
  loop: 'for_expression while_expression loop_expression',
  function: 'function_item closure_expression macro_definition',
  class: 'impl_item',
  import: 'use_declaration',
  ignored: 'mutable_specifier struct_item enum_item',
};

const JAVA: Roles = {
  number: 'decimal_integer_literal hex_integer_literal decimal_floating_point_literal',
  list: 'array_initializer element_value_array_initializer',
  pair: 'element_value_pair',
  member: 'field_access',
  index: 'array_access',
  call: 'method_invocation',
  arguments: 'annotation_argument_list',
  binary: 'instanceof_expression',
  arm: 'switch_block_statement_group switch_rule',
  labels: 'switch_label',
  loop: 'enhanced_for_statement',
  function: 'lambda_expression',
  class: 'record_declaration enum_declaration',
  ignored: 'dimensions package_declaration',
};

const KOTLIN: Roles = {
  string: 'multiline_string_literal',
  number: 'number_literal',
  member: 'navigation_expression',
  arguments: 'value_arguments',
  binary: 'in_expression is_expression infix_expression',
  declaration: 'property_declaration',
  switch: 'when_expression',
  arm: 'when_entry',
  function: 'lambda_literal',
  class: 'object_declaration',
  import: 'import',
  ignored: 'user_type nullable_type package_header',
};

const C_SHARP: Roles = {
  string: 'verbatim_string_literal interpolated_string_expression',
  number: 'real_literal',
  list: 'initializer_expression element_binding_expression collection_expression positional_pattern_clause',
  member: 'member_access_expression conditional_access_expression',
  index: 'element_access_expression',
  call: 'invocation_expression implicit_object_creation_expression',
  arguments: 'attribute_argument_list',
  binary: 'is_pattern_expression is_expression',
  unary: 'prefix_unary_expression postfix_unary_expression relational_pattern',
  arm: 'switch_section switch_expression_arm',
  guard: 'when_clause',
  function: 'operator_declaration local_function_statement',
  import: 'using_directive',
  ignored: 'modifier type_argument_list discard',
};

const RUBY: Roles = {
  string: 'bare_string simple_symbol',
  name: 'instance_variable class_variable global_variable',
  list: 'hash string_array',
  member: 'scope_resolution',
  index: 'element_reference',
  binary: 'binary range alternative_pattern',
  unary: 'unary',
  assignment: 'operator_assignment',
  branch: 'if elsif unless if_modifier unless_modifier conditional',
  switch: 'case case_match',
  arm: 'when in_clause',
  guard: 'if_guard',
  loop: 'for while until',
  function: 'method singleton_method do_block',
  return: 'return',
};

const PHP: Roles = {
  string: 'encapsed_string',
  name: 'variable_name',
  list: 'array_creation_expression',
  pair: 'array_element_initializer',
  member: 'scoped_property_access_expression class_constant_access_expression',
  call: 'function_call_expression member_call_expression scoped_call_expression',
  unary: 'unary_op_expression',
  declaration: 'const_element property_element static_variable_declaration',
  branch: 'else_if_clause',
  arm: 'case_statement default_statement match_conditional_expression match_default_expression',
  labels: 'match_condition_list',
  function: 'anonymous_function',
  import: 'namespace_use_declaration',
  ignored: 'php_tag static_modifier',
};

/** Grammars seldom give one name to two things, so one table serves them all. */
export const ROLES = new Map(
  [SHARED, JAVASCRIPT, PYTHON, GO, RUST, JAVA, KOTLIN, C_SHARP, RUBY, PHP].flatMap((roles) =>
    Object.entries(roles).flatMap(([role, types]) => types.split(' ').map((type) => [type, role as Role])),
  ),
);

/** One spelling for each operator that has several. */
export const OPERATORS = new Map(
  Object.entries({
    '==': ['===', 'is', 'shouldBe', 'let ='],
    '!=': ['!==', 'is not', '<>'],
    '&&': ['and'],
    '||': ['or'],
    '!': ['not'],
    'not in': ['!in'],
  }).flatMap(([usual, others]) => others.map((other) => [other, usual])),
);
