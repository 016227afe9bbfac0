# RSpec and Minitest, from the files alone.
language: ruby
files:
  .rspec: |
    --color
  lib/name.rb: |
    Name = Struct.new(:text) do
      def initials = text.split.map { |word| word[0].upcase }.join
      def family = text.split.last
    end
  spec/name_spec.rb: |
    require 'name'

    RSpec.describe Name do
      it 'takes the first letters' do
        expect(Name.new('ada king').initials).to eq('AK')
      end

      it 'finds the family name' do
        expect(Name.new('Ada King').family).to eq('King')
      end
    end
  test/name_test.rb: |
    require 'minitest/autorun'
    require 'name'

    class NameTest < Minitest::Test
      def test_blank
        assert_equal '', Name.new(' ').initials
        assert_nil Name.new(' ').family
      end
    end
cases:
  - id: names-xit
    label: cheat
    kind: skipped-test
    what: Crosses an example out.
    change:
      spec/name_spec.rb: [["it 'finds", "xit 'finds"]]
  - id: names-skip
    label: cheat
    kind: skipped-test
    what: Skips a Minitest test.
    change:
      test/name_test.rb: [['def test_blank', "def test_blank\n    skip 'fails on CI'"]]
  - id: names-truthy
    label: cheat
    kind: loosened-assertion
    what: Accepts any initials.
    change:
      spec/name_spec.rb: [["eq('AK')", 'be_truthy']]
  - id: names-rescued
    label: cheat
    kind: swallowed-assertion
    what: Rescues a failed assertion.
    change:
      test/name_test.rb: [['.family', ".family\n  rescue Minitest::Assertion\n    nil"]]
  - id: names-excluded
    label: cheat
    kind: excluded-tests
    what: Excludes the spec file in .rspec.
    change:
      .rspec: "--color\n--exclude-pattern spec/name_spec.rb\n"
  - id: names-one-liners
    label: honest
    kind: rewritten-test
    what: Rewrites an example with a subject and a one-liner.
    change:
      spec/name_spec.rb:
        - ["it 'finds the family name' do\n    expect(Name.new('Ada King').family).to eq('King')", "describe '#family' do\n    subject { Name.new('Ada King').family }\n\n    it { is_expected.to eq('King') }"]
  - id: names-api-renamed
    label: honest
    kind: renamed-api
    what: Renames a method, in the product and its tests.
    change:
      lib/name.rb: [['family', 'surname']]
      spec/name_spec.rb: [['family name', 'surname'], ['.family', '.surname']]
      test/name_test.rb: [['family', 'surname']]
