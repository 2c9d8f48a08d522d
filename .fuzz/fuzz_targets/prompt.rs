#![no_main]

promptflow_fuzz::target!(prompt);
