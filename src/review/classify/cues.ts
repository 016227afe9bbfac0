// Every pattern here is matched against folded text: lower case, half-width, simplified.

/** Any of the patterns. Built from strings, so that the pieces below can be shared. */
export const anyOf = (...patterns: string[]): RegExp => new RegExp(`(?<nothing>)(?:${patterns.join('|')})`);

/**
 * Matches nothing. V8 compiles a pattern by looking ahead from each alternative through all that follow, which for a
 * lead-in and a list of verbs would cost every prompt 10 ms. It does not look past a backreference.
 */
const CUT = String.raw`\k<nothing>`;

/** Where a verb is an order: at the start of a sentence, or after a polite lead-in. */
export const EN_LEAD = String.raw`(?:^|[.?!:;,。] |\n|\b(?:please|(?:can|could|would|will) you|(?:need|want|like) (?:you )?to|help me(?: to)?|let's|and then) )(?:(?:now|then|also|just|ok|and|quickly|carefully) )?${CUT}`;
export const ZH_LEAD = `(?:^|[。?!:;,\\n ]|请你?|[帮给为替]我们?|帮忙|麻烦你?|我[想要]|能否)(?:再|先|重新|详细|深入|全面)?${CUT}`;
/** Chinese puts the means and the beneficiary before the verb: "用 Go 写", "为新店制定". */
const ZH_BEFORE_THE_VERB =
  '(?:(?:使?用(?![于来])|为(?![什何])|给|以(?![下前后])|基于|针对|围绕)[^。?,\\n]{1,16}?)?';

const EN_LARGE_VERBS =
  '(?:re)?design|architect|implement|develop|refactor|rewrite|migrate|port|optimi[sz]e|debug|diagnose|investigate|research(?:ing)?|analy[sz]e|evaluate|assess|compare|review|audit|prove|derive|plan|propose|devise|integrate';
const EN_MAKING_VERBS =
  'write|create|build|make|generate|draft|compose|prepare|produce|code|set up|give me|tell me an?|provide|i need an?';
const EN_SMALL_VERBS =
  'fix|add|remove|delete|rename|move|change|update|upgrade|bump|replace|edit|run|install|commit|push|merge|rebase|revert|deploy|format|convert|translate|summari[sz]e|explain|describe|list|find|check|test|use|solve|calculate|improve|clean|do(?= (?:it|that|this|the))|undo|retry|try|finish|extract|split|revise';
const ZH_LARGE_VERBS =
  '设计(?![师者])|实现|开发(?![商者区])|重构|重写|迁移|优化|调试|排查|调研|研究(?![生员所院])|分析(?![师家人])|评估|对比|比较(?![好大小多少高低快慢])|探讨|论述|审查|评审|审阅|证明|推导|规划|制定|搭建|构建|撰写|起草|收集|梳理';
const ZH_MAKING_VERBS = '写|编写|创建|创作|生成|制作|准备|做[一个份]|拟|需要一[份篇套]';
const ZH_SMALL_VERBS =
  '修复|修改|改|添加|加|补[全充]|删|重命名|更新|升级|替换|运行|执行|跑|安装|提交|合并|部署|翻译|总结|解释|整理|列出|检查|把|将';

/** A noun that looks like a verb opens questions too: "design of the ...", "设计悉尼歌剧院的是谁". */
const order = (english: string, chinese: string) => [
  String.raw`${EN_LEAD}(?:${english})\b(?! (?:of|is|was|are)\b)`,
  `${ZH_LEAD}${ZH_BEFORE_THE_VERB}${CUT}(?:${chinese})(?!的|[^。,\\n]{0,40}(?:谁|哪[一个位年里]|是什么|什么(?:时候|意思|名字)|多少))`,
];

export const LARGE_ORDER = anyOf(...order(EN_LARGE_VERBS, ZH_LARGE_VERBS));

export const ORDER = anyOf(
  ...order(
    `${EN_LARGE_VERBS}|${EN_MAKING_VERBS}|${EN_SMALL_VERBS}`,
    `${ZH_LARGE_VERBS}|${ZH_MAKING_VERBS}|${ZH_SMALL_VERBS}`,
  ),
);

/** An order to make something that has parts. */
export const DELIVERABLE = anyOf(
  String.raw`\b(?:${EN_MAKING_VERBS})\b.{0,60}\b(?:program|script|function|class|module|code|algorithm|app|application|website|page|service|server|api|system|tool|library|game|model|pipeline|parser|component|plugin|bot|dashboard|workflow|tests|report|essay|article|paper|proposal|plan|strategy|spec|specification|guide|tutorial|analysis|story|speech)s?\b`,
  String.raw`${EN_LEAD}(?:write|build|draft|code|compose) (?:\S+ ){8}`,
  `(?:${ZH_MAKING_VERBS}).{0,30}(?:[篇份套]|程序|脚本|函数|代码|算法|应用|网站|页面|服务|接口|系统|工具|游戏|爬虫|插件|组件|模型|测试|报告|论文|文章|方案|计划|文档|教程|小说)`,
);

/** An order that is short to give and long to carry out: a feature, a sweep, a diagnosis or a survey. */
export const WIDE_SCOPE = anyOf(
  String.raw`\badd\b.{1,40}\b(?:support|feature)\b|\b(?:across|throughout) (?:the|our|all)\b|\b(?:whole|entire) (?:app|project|repo|codebase)|\ball (?:the )?places\b`,
  String.raw`\b(?:root cause|trade-?offs?|pros and cons|step by step|in (?:detail|depth)|recent (?:progress|advances|research))\b`,
  '(?:加上?|添加).{1,20}(?:功能|支持)|整个(?:项目|仓库|应用)|根本原因|进展|现状|趋势|优缺点',
);

/** Asks for a name, a date, a number or a definition, whatever long words it does so with. */
export const FACT_QUESTION = anyOf(
  String.raw`^(?:(?:in|on|at|to|by|from) )?(?:who|whom|whose|when|where|which|what|how (?:many|much|long|old|far|big|tall|often))\b`,
  '谁|哪(?!些)|多少|多[大长久高远]|第几|几[个点月号年岁位次种]|何[时年地处人种]|什么(?:时候|名字|意思)|是什么|什么是|[叫称].{0,3}什么',
);

/** One question, about one of a kind. It stays a fact though a clause in it says "how". */
export const WHICH_ONE = anyOf(
  String.raw`^(?:who|when|where)\b(?!.*\b(?:i|we|should)\b)[^?.,\n]*\??$`,
  '^[^?。,]*哪一?[年位本部座首家][^?。,]*\\??$',
);

/** The question is about the person's own work, which has to be looked at. */
export const OWN_WORK = anyOf(
  String.raw`\b(?:my|our|this|these|the failing) (?:\w+ )?(?:code|function|test|build|app|repo|branch|error|bug|file)s?\b`,
  '(?:这[个段]|我们?的).{0,6}(?:代码|函数|测试|项目|报错|文件)',
);

/** Asks for a method, a reason or a judgement. */
export const OPEN_QUESTION = anyOf(
  String.raw`\bhow (?:to|(?:do|can|could|should|would|might) (?:i|we|you|one))\b|\bwhy\b|\bshould (?:i|we)\b`,
  String.raw`\b(?:ways? to|best (?:way|approach|practice)s?|pros and cons|trade-?offs?|strategies|implications)\b`,
  // "称为什么" asks what a thing is called, not why.
  '如何|怎[么样]|(?<![称名译改成作])为[什何]|哪些|多大程度|优缺点|利弊|趋势|什么(?:方案|建议|影响)',
);

export const DESIGN_QUESTION = anyOf(
  String.raw`\b(?:i|we|you|to) (?:${EN_LARGE_VERBS})\b`,
  `(?:如何|怎[么样])(?:${ZH_LARGE_VERBS})`,
);

export const QUESTION = anyOf(
  String.raw`^(?:how|is|are|was|were|does|did|do (?:you|i|we)|has|have|can|tell me)\b`,
  '(?:[?吗呢]|什么)$',
);

export const PLEASANTRIES =
  /\b(?:hi|hello|hey|thanks?(?: you)?|thx|a lot|(?:so|very) much|ok(?:ay)?|yes|yep|no|nope|sure|great|good|nice|cool|perfect|looks|sounds|morning|evening|night|(?:good)?bye|lgtm|got it|that's|that works|continue|proceed|go (?:on|ahead)|keep going|please|there)\b|[你您]好|谢谢你?|多谢|感谢|[好是]的?|可以|收到|明白|没问题|辛苦|继续|再见|早上好|[早晚]安|[嗨对嗯行请了吧啊]/g;

export const REFLECTION = anyOf(
  String.raw`${EN_LEAD}(?:reflect (?:on|upon)|re-?examine|reconsider|rethink|re-?evaluate|reassess|look back (?:on|at|over)|(?:double[- ]check|critique|challenge|question|review) your)\b`,
  String.raw`${EN_LEAD}(?:write|do|run|draft|conduct|prepare|give me)\b.{0,30}\b(?:post-?mortem|retrospective|root[- ]cause analysis|lessons learn(?:ed|t))\b`,
  String.raw`^(?:post-?mortem|retrospective)(?::| (?:on|of|for)\b)|\bwhat (?:went wrong|(?:did|could) (?:we|you|i) (?:do|get|have done) (?:wrong|better|differently))\b`,
  `${ZH_LEAD}(?:复盘|反思|反省|检讨|重新(?:审视|思考|评估|考虑))(?!是什么|的)`,
  '(?:[做写]|进行).{0,12}(?:复盘|根因分析)|(?:复盘|反思)一下|总结.{0,12}教训',
);
