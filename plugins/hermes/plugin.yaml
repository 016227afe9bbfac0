name: qgate
description: Runs a project's gates and reviews answers, through qgate
provides_hooks: [pre_llm_call, pre_verify, transform_llm_output, post_llm_call]
