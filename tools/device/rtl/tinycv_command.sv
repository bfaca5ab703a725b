// SPDX-License-Identifier: MIT
// Reads one command, and hands the words of its sections to their tables.
//
// It starts when clear_i falls, and reads only the words that the command has, in
// bursts of 128 bytes. What it has found stays until the next command.
module tinycv_command #(
    parameter int DataWidth = 64,
    parameter int AddrWidth = 40,
    parameter logic [3:0] Modes = 1
) (
    input logic                                        clk_i,
    input logic                                        clear_i,
    input logic [AddrWidth-1:tinycv_bus_pkg::PageBits] command_i,

    output logic                 read_valid_o,
    output logic [AddrWidth-1:0] read_address_o,
    output logic [          3:0] read_length_o,
    input  logic                 read_ready_i,
    input  logic                 beat_valid_i,
    input  logic [DataWidth-1:0] beat_data_i,
    output logic                 beat_ready_o,

    output tinycv_pkg::load_t      load_o,
    output tinycv_hw_pkg::header_t header_o,
    output logic                   loaded_o,
    output logic                   bad_o,
    output logic                   is_tile_o,
    output logic                   notify_o
);
  localparam int PartBits = $clog2(DataWidth / 32);
  localparam int BurstWordBits = 5;
  localparam int HeaderWords = tinycv_hw_pkg::HeaderWords;
  localparam int Banks = tinycv_hw_pkg::Banks;
  localparam bit Resampling = Modes[tinycv_hw_pkg::ModeResample];
  // From the last word to when the tables and bad_o have seen it.
  localparam int SettleCycles = 4;

  typedef enum logic [1:0] {
    Command,
    Section,
    Data,
    Rest
  } state_e;

  // The words that a table holds, or 0 if the core has no such table.
  function automatic logic [12:0] capacity(input logic [3:0] target);
    unique case (target)
      tinycv_hw_pkg::TableHeader: capacity = 13'(HeaderWords);
      tinycv_hw_pkg::TableDirectories: capacity = 13'(tinycv_hw_pkg::DirectoryWords);
      tinycv_hw_pkg::TableSources:
      capacity = 13'(tinycv_hw_pkg::Planes * tinycv_hw_pkg::SourceWords);
      tinycv_hw_pkg::TableTargets:
      capacity = 13'(tinycv_hw_pkg::Planes * tinycv_hw_pkg::TargetWords);
      tinycv_hw_pkg::TableColumns: capacity = 13'(tinycv_hw_pkg::MaxColumns);
      tinycv_hw_pkg::TablePasses:
      capacity = 13'(tinycv_hw_pkg::MaxPasses * tinycv_hw_pkg::PassWords);
      tinycv_hw_pkg::TableRuns: capacity = 13'(tinycv_hw_pkg::MaxRuns * tinycv_hw_pkg::RunWords);
      tinycv_hw_pkg::TableRows: capacity = 13'(tinycv_hw_pkg::MaxRows);
      tinycv_hw_pkg::TableValues: capacity = 13'(tinycv_hw_pkg::Values);
      tinycv_hw_pkg::TableSweeps: capacity = Resampling ? 13'(tinycv_hw_pkg::MaxPasses) : 0;
      tinycv_hw_pkg::TableSteps: capacity = Resampling ? 13'(tinycv_hw_pkg::MaxSteps * Banks) : 0;
      tinycv_hw_pkg::TableSums: capacity = Resampling ? 13'(tinycv_hw_pkg::MaxSums * Banks) : 0;
      default: capacity = 0;
    endcase
  endfunction

  // Reading.
  logic [10:0] received_q, words_q;
  logic [5:0] bursts_q;
  logic [31:0] word_q;
  logic word_valid_q, more, all_received;

  assign read_address_o = {command_i, bursts_q[4:0], 7'b0};
  assign read_length_o = 4'((1 << BurstWordBits - PartBits) - 1);
  assign beat_ready_o = &received_q[PartBits-1:0];
  assign more = !bursts_q[5] && {bursts_q, BurstWordBits'(0)} < words_q;
  assign all_received = !more && received_q == {bursts_q, BurstWordBits'(0)};

  always_ff @(posedge clk_i) begin
    word_q <= beat_data_i[32*received_q[PartBits-1:0]+:32];
    if (clear_i) begin
      read_valid_o <= 0;
      bursts_q <= 0;
      received_q <= 0;
      word_valid_q <= 0;
    end else begin
      read_valid_o <= read_valid_o ? !read_ready_i : more;
      if (read_valid_o && read_ready_i) bursts_q <= bursts_q + 1;
      if (beat_valid_i) received_q <= received_q + 1;
      word_valid_q <= beat_valid_i;
    end
  end

  // Parsing.
  tinycv_hw_pkg::command_t command;
  tinycv_hw_pkg::section_t section;
  state_e state_d, state_q;
  logic [10:0] command_left_q, section_left_q;  // words, with the one in word_q
  logic [11:0] index_q;
  logic [3:0] target_q, lanes_q;
  logic command_ends, section_ends, unused;

  assign command = word_q;
  assign section = word_q;
  assign command_ends = command_left_q == 1;
  assign section_ends = section_left_q == 1;
  assign unused = ^{command, section};

  always_comb begin
    state_d = state_q;
    if (word_valid_q) begin
      unique case (state_q)
        Command: state_d = Section;
        Section: state_d = Data;
        Data: begin
          if (command_ends) state_d = Rest;
          else if (section_ends) state_d = Section;
        end
        Rest: state_d = Rest;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) state_q <= Command;
    else state_q <= state_d;

    if (clear_i) words_q <= 1;
    else if (word_valid_q && state_q == Command) words_q <= command.words;

    if (word_valid_q && state_q == Command) {is_tile_o, notify_o} <= {command.run, command.notify};
    if (word_valid_q && state_q == Section) {target_q, lanes_q} <= {section.target, section.lanes};
    if (word_valid_q) begin
      command_left_q <= (state_q == Command ? command.words : command_left_q) - 1;
      section_left_q <= state_q == Section ? section.count : section_left_q - 1;
      index_q <= state_q == Section ? section.first : index_q + 1;
    end

    load_o.to <= word_valid_q && state_q == Data ? 16'b1 << target_q : 0;
    load_o.lanes <= lanes_q;
    load_o.index <= index_q;
    load_o.data <= word_q;
  end

  logic [32*HeaderWords-1:0] header_q;

  assign header_o = header_q;

  always_ff @(posedge clk_i) begin
    for (int w = 0; w < HeaderWords; w++) begin
      if (load_o.to[tinycv_hw_pkg::TableHeader] && load_o.index[3:0] == 4'(w))
        header_q[32*w+:32] <= load_o.data;
    end
  end

  // Checking. A bad section may already have changed its table.
  logic [SettleCycles-1:0] settled_q;
  logic [12:0] end_q, capacity_q;
  logic [1:0] opened_q;
  logic begun_q, bad_length_q, bad_section_q, bad_tile_q, sound_tile;

  assign sound_tile = header_o.inputs.columns != 0 &&
      header_o.inputs.columns <= 10'(tinycv_hw_pkg::MaxColumns) && header_o.outputs.runs != 0 &&
      header_o.outputs.runs <= 8'(tinycv_hw_pkg::MaxRuns) && Modes[header_o.sampling.mode];

  always_ff @(posedge clk_i) begin
    end_q <= 13'(index_q) + 13'(section_left_q);
    capacity_q <= capacity(target_q);

    if (clear_i) begin
      {settled_q, opened_q, begun_q} <= 0;
      {bad_length_q, bad_section_q, bad_tile_q, bad_o, loaded_o} <= 0;
    end else begin
      settled_q <= {settled_q[SettleCycles-2:0], state_q == Rest};
      opened_q <= {opened_q[0], word_valid_q && state_q == Section};
      begun_q <= word_valid_q && state_q == Command;

      bad_length_q <= begun_q && (words_q < 3 || words_q > 11'(tinycv_hw_pkg::MaxWords));
      bad_section_q <= opened_q[1] && end_q > capacity_q ||
          opened_q[0] && (section_left_q == 0 || section_left_q > command_left_q);
      bad_tile_q <= settled_q[1] && is_tile_o && !sound_tile;
      bad_o <= bad_o || bad_length_q || bad_section_q || bad_tile_q;
      loaded_o <= settled_q[SettleCycles-1] && all_received && !bad_o;
    end
  end
endmodule
