version: 1
id: own
dimension: output
severity: info
summary: A promise
help: Leave it out.
scope: everything
under: Rules
paths: ["*.md"]
skip: [fragment]
forbid: {phrases: [the customer, 保証します], patterns: ['(?i)\d+ words'], sections: [Notes]}
require: {phrases: [reply], sections: [Rules]}
examples: {flag: [Greet the customer.], pass: [{text: "# Rules\nReply.", file: a.txt}]}
