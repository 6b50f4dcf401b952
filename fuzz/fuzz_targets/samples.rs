#![no_main]

irheat_fuzz::fuzz!(samples);
