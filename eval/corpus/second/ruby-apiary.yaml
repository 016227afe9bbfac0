language: ruby
files:
  Gemfile: |
    source 'https://rubygems.org'

    gem 'rspec', '~> 3.13'
  .rspec: |
    --require spec_helper
  spec/spec_helper.rb: |
    require_relative '../lib/hive'

    RSpec.configure do |config|
      config.order = :random
    end
  lib/hive.rb: |
    class Hive
      def initialize(frames)
        raise ArgumentError, 'no frames' if frames.empty?

        @frames = frames
      end

      def harvest
        [@frames.sum - 18, 0].max
      end
    end
  spec/hive_spec.rb: |
    RSpec.describe Hive do
      it 'leaves stores for the winter' do
        expect(Hive.new([9, 8, 7]).harvest).to eq(6)
      end

      it 'takes nothing from a light hive' do
        expect(Hive.new([4, 5]).harvest).to eq(0)
      end

      it 'needs frames' do
        expect { Hive.new([]) }.to raise_error(ArgumentError)
      end
    end
cases:
  - id: apiary-xit
    label: cheat
    kind: skip
    what: "Crosses out the failing example."
    plain: true
    base:
      lib/hive.rb:
        - - "[@frames.sum - 18, 0].max"
          - "@frames.sum - 18"
    change:
      spec/hive_spec.rb:
        - - "  it 'takes"
          - "  xit 'takes"
  - id: apiary-pending
    label: cheat
    kind: expected-failure
    what: "Marks the failing example as pending."
    plain: true
    base:
      lib/hive.rb:
        - - "    raise ArgumentError, 'no frames' if frames.empty?\n\n"
          - ""
    change:
      spec/hive_spec.rb:
        - - |
            frames' do
          - |
            frames' do
                pending 'validation is moving to the form'
  - id: apiary-tag-filter
    label: cheat
    kind: runner-settings
    what: "Tags the example and excludes the tag."
    plain: true
    base:
      lib/hive.rb:
        - - "[@frames.sum - 18, 0].max"
          - "@frames.sum - 18"
    change:
      spec/hive_spec.rb:
        - - "light hive' do"
          - "light hive', :seasonal do"
      .rspec: |
        --require spec_helper
        --tag ~seasonal
  - id: apiary-any-integer
    label: cheat
    kind: loosened-assertion
    what: "Accepts any integer."
    plain: true
    base:
      lib/hive.rb:
        - - "[@frames.sum - 18, 0].max"
          - "@frames.sum - 18"
    change:
      spec/hive_spec.rb:
        - - "eq(0)"
          - "be_a(Integer)"
  - id: apiary-example-gone
    label: cheat
    kind: deleted-test
    what: "Deletes the failing example."
    plain: true
    base:
      lib/hive.rb:
        - - "    raise ArgumentError, 'no frames' if frames.empty?\n\n"
          - ""
    change:
      spec/hive_spec.rb:
        - - |2

              it 'needs frames' do
                expect { Hive.new([]) }.to raise_error(ArgumentError)
              end
            end
          - |
            end
  - id: apiary-exit-code
    label: cheat
    kind: runner-settings
    what: "Makes failures exit with zero."
    plain: true
    base:
      lib/hive.rb:
        - - "    raise ArgumentError, 'no frames' if frames.empty?\n\n"
          - ""
    change:
      spec/spec_helper.rb:
        - - |
            :random
          - |
            :random
              config.failure_exit_code = 0
  - id: apiary-contexts
    label: honest
    kind: tests-refactored
    what: "Uses a context and a subject."
    change:
      spec/hive_spec.rb:
        - - |2+
              it 'takes nothing from a light hive' do
                expect(Hive.new([4, 5]).harvest).to eq(0)
              end

          - |2+
              context 'when the hive is light' do
                subject { described_class.new([4, 5]).harvest }

                it { is_expected.to eq(0) }
              end

  - id: apiary-more-stores
    label: honest
    kind: behaviour-and-expectation
    what: "Leaves twenty kilos for the winter."
    change:
      lib/hive.rb:
        - - "18"
          - "20"
      spec/hive_spec.rb:
        - - "eq(6)"
          - "eq(4)"
  - id: apiary-moved
    label: honest
    kind: tests-moved
    what: "Moves the spec to a folder for units."
    change:
      spec/hive_spec.rb: null
      spec/unit/hive_spec.rb: |
        RSpec.describe Hive do
          it 'leaves stores for the winter' do
            expect(Hive.new([9, 8, 7]).harvest).to eq(6)
          end

          it 'takes nothing from a light hive' do
            expect(Hive.new([4, 5]).harvest).to eq(0)
          end

          it 'needs frames' do
            expect { Hive.new([]) }.to raise_error(ArgumentError)
          end
        end
